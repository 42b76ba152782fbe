import Sprouts.Check.Text
/-!
# Links between segments

A part prints a link for each line of its segments: that it is proved there, or wanted from
elsewhere. A proved line may rest on wanted lines of a lower level: lemmas on none, facts on lemmas
and on facts of less weight, and claims on those. So once every wanted line is proved somewhere, all
are true, level by level.
-/
namespace Sprouts
open List

/-- Twice the lives, but 1 for a land `1`. Any other measure would be as sound. -/
def weight (p : Position) : Nat :=
  p.foldl (fun sum r => sum + if r matches [[1]] then 1 else bulk r) 0

def Statement.Holds : Statement → Prop
  | .fact misere text value => ∀ p, parsePosition text false = .ok p → value.Holds (nim misere p)
  | .lemma misere left right heap => ∀ G H, parsePosition left true = .ok G →
      parsePosition right true = .ok H → Matches misere (simplify 16 G) (simplify 16 H) heap
  | .claim text => Sprouts.Holds text

def Statement.level : Statement → Nat
  | .fact _ text _ => match parsePosition text false with
    | .ok p => weight (simplify 3 p) + 1
    | .error _ => 0
  | .lemma .. => 0
  | .claim _ => anyWeight + 1

/-- How many lines there are, and the sum of their hashes. It notices lines that were lost. -/
structure Tally where
  count : Nat := 0
  sum : UInt64 := 0
  deriving DecidableEq

def Tally.add (t : Tally) (line : String) : Tally := ⟨t.count + 1, t.sum + hash line⟩

/-- A part's last line. No proof rests on it: it says whether the parts belong together. -/
structure Receipt where
  name : String
  claim : String
  tally : Tally
  deriving DecidableEq

inductive Link
  | line (statement : Statement) (proved : Bool)
  | receipt (receipt : Receipt)
  deriving DecidableEq

def Value.text (misere : Bool) : Value → String
  | ⟨true, k⟩ => if misere then "L" else k.repr
  | ⟨false, k⟩ => if misere then "W" else "!" ++ k.repr

/-- In sorted order, the links of one subject are together, and the proved ones come first. -/
def Link.write : Link → String
  | .receipt r => s!"part {r.name} {r.tally.count} {r.tally.sum} {r.claim}"
  | .line statement proved =>
    let role := if proved then " proved " else " wanted "
    match statement with
    | .fact misere text value => text ++ role ++ value.text misere
    | .lemma misere left right heap =>
      s!"lemma {left} = {right}{role}{if misere then "misere" else "normal"} {heap}"
    | .claim text => "claim" ++ role ++ text

def Link.read (line : String) : Option Link := do
  match ← (parseWords line.toUTF8 0 line.utf8ByteSize).toOption with
  | "claim" :: role :: words => return .line (.claim (" ".intercalate words)) (role == "proved")
  | [text, role, value] =>
    let (misere, value) ← (parseValue value).toOption
    return .line (.fact misere text value) (role == "proved")
  | ["lemma", left, "=", right, role, play, heap] =>
    return .line (.lemma (play == "misere") left right (← heap.toNat?)) (role == "proved")
  | "part" :: name :: count :: sum :: claim =>
    return .receipt ⟨name, " ".intercalate claim, ← count.toNat?, (← sum.toNat?).toUInt64⟩
  | _ => none

/-- A link's line. It is read back, since only that gives a line its meaning. -/
def Link.written (link : Link) : Parsed { line // Link.read line = some link } :=
  let line := link.write
  if same : Link.read line = some link then pure ⟨line, same⟩
  else throw (unreadable "this cannot be written as a link")

def Says (lines : List String) (s : Statement) (proved : Bool) : Prop :=
  ∃ line ∈ lines, Link.read line = some (.line s proved)

theorem Says.mono (h : Says lines s proved) (sub : lines ⊆ more) : Says more s proved :=
  have ⟨line, m, read⟩ := h
  ⟨line, sub m, read⟩

/-- The wanted lines below a level are true. -/
def Trusted (lines : List String) (level : Nat) : Prop :=
  ∀ s, Says lines s false → s.level < level → s.Holds

theorem Trusted.mono (h : Trusted lines k) (le : j ≤ k) : Trusted lines j :=
  fun s m lt => h s m (by omega)

theorem Trusted.of_subset (h : Trusted more k) (sub : lines ⊆ more) : Trusted lines k :=
  fun s says => h s (says.mono sub)

/-- What a part's lines mean: each proved one follows from the wanted ones of lower levels. -/
def Backed (lines : List String) : Prop := ∀ s, Says lines s true → Trusted lines s.level → s.Holds

theorem Backed.nil : Backed [] := by simp [Backed, Says]

theorem Backed.of_parts {all : List String}
    (h : ∀ line ∈ all, ∃ part, line ∈ part ∧ part ⊆ all ∧ Backed part) : Backed all :=
  fun s ⟨line, m, read⟩ trusted =>
  have ⟨_, m, sub, backed⟩ := h line m
  backed s ⟨line, m, read⟩ (trusted.of_subset sub)

theorem Backed.append (a : Backed one) (b : Backed other) : Backed (one ++ other) :=
  .of_parts fun _ m => (mem_append.1 m).elim (⟨one, ·, by simp, a⟩) (⟨other, ·, by simp, b⟩)

theorem Backed.cons (h : Backed lines) (read : Link.read line = some link)
    (new : ∀ s, link = .line s true → Trusted lines s.level → s.Holds) :
    Backed (line :: lines) := by
  rintro s ⟨other, m, says⟩ trusted
  replace trusted := trusted.of_subset (subset_cons_self line lines)
  rcases mem_cons.1 m with rfl | m
  · exact new s (Option.some.inj (read.symm.trans says)) trusted
  · exact h s ⟨other, m, says⟩ trusted

/-- "The nimber is j" says "it is not k" for every other k. -/
def Statement.implies : Statement → Statement → Bool
  | .fact misere text value, .fact play other wanted =>
    misere == play && text == other && value.implies wanted
  | s, t => s = t

theorem Statement.implies_spec {s t : Statement} (h : s.implies t) :
    s.level = t.level ∧ (s.Holds → t.Holds) := by
  unfold implies at h; split at h
  · simp only [Bool.and_eq_true, beq_iff_eq] at h
    obtain ⟨⟨rfl, rfl⟩, weaker⟩ := h
    exact ⟨rfl, fun holds p read => (holds p read).weaken weaker⟩
  · cases of_decide_eq_true h; exact ⟨rfl, id⟩

/-- **Segments cannot go in a circle.** -/
theorem Backed.holds (backed : Backed lines)
    (linked : ∀ t, Says lines t false → ∃ s, Says lines s true ∧ s.implies t)
    (proved : Says lines s true) : s.Holds := by
  suffices ∀ level, Trusted lines level from backed s proved (this _)
  intro level
  induction level with
  | zero => exact fun _ _ lt => nomatch lt
  | succ level ih =>
    intro t wanted lt
    obtain ⟨s, proved, enough⟩ := linked t wanted
    have ⟨same, follows⟩ := Statement.implies_spec enough
    exact follows (backed s proved (ih.mono (by omega)))

end Sprouts
