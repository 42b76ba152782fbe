import Sprouts.Check.Links
/-!
# Combining parts

Each wanted line must follow from one of the proved lines just before it, so the memory is small.
Any order of the links is sound, and in sorted order no true proof is refused.
-/
namespace Sprouts
open List

def Statement.subject : Statement → String
  | .fact _ text _ | .lemma _ text _ _ => text
  | .claim _ => ""

def Statement.text : Statement → String
  | .fact misere text value => s!"{text} {value.text misere}"
  | .lemma _ left right 0 => s!"lemma {left} = {right}"
  | .lemma _ left right heap => s!"lemma {left} = {right} + *{heap}"
  | .claim text => s!"claim {text}"

structure Combiner where
  /-- The names of the parts, a line each. A line with the claim may come first. -/
  wanted : List String
  /-- The proved lines of the latest subject. -/
  recent : List Statement := []
  claims : List Statement := []
  receipts : List Receipt := []
  tally : Tally := {}
  /-- The first wanted line that none proves. A missing part is the better reason to give. -/
  missing : Option Statement := none

namespace Combiner

def add (c : Combiner) (line : String) : Link → Combiner
  | .receipt r => { c with receipts := r :: c.receipts }
  | .line s true =>
    let keep (l : List Statement) := if s ∈ l then l else s :: l
    { c with
      recent := keep (if c.recent.head?.any (·.subject == s.subject) then c.recent else [])
      claims := if s matches .claim _ then keep c.claims else c.claims
      tally := c.tally.add line }
  | .line s false =>
    { c with
      missing := if c.recent.any (·.implies s) then c.missing else c.missing.or s
      tally := c.tally.add line }

def claim (c : Combiner) : String :=
  match (c.wanted.headD "").dropPrefix? "claim " with
  | some claim => claim.copy
  | none => (c.receipts.head?.map (·.claim)).getD ""

/-- Says what is wrong, unless the links are those of the wanted parts, once each. -/
def checkReceipts (c : Combiner) : Parsed Unit := do
  let names := (c.wanted.filter (!·.startsWith "claim ")).mergeSort
  let mut found := (c.receipts.map (·.name)).mergeSort
  let stray (name : String) : Refusal :=
    unproved s!"part {name} {if name ∈ names then "is repeated" else "belongs to another proof"}"
  for name in names do
    if found.head?.any (· < name) then throw (stray found.head!)
    if found.head? != some name then throw (unproved s!"part {name} is missing")
    found := found.tail
  if let name :: _ := found then throw (stray name)
  if c.tally != ⟨(c.receipts.map (·.tally.count)).sum, (c.receipts.map (·.tally.sum)).sum⟩ then
    throw (unproved "the links are not those that the parts wrote")

def lacking (c : Combiner) : Option Statement :=
  if .claim c.claim ∈ c.claims then c.missing else c.missing.or (some (.claim c.claim))

def filter : Filter String where
  State := Combiner
  start text := { wanted := (text.splitOn "\n").filter (!·.isEmpty) }
  step c line := match Link.read line with
    | some link => .ok (c.add line link, [])
    | none => .error (unreadable "a line is no link")
  finish c := match c.checkReceipts, c.lacking with
    | .error refusal, _ => .error refusal
    | .ok _, some s => .error (unproved s!"no segment proves what is needed of {s.text}")
    | .ok _, none => .ok [c.claim]

/-- If it accepts, then each wanted line was proved, and so was the claim. -/
theorem linked {c : filter.State} {all claims : List String} (h : filter.Gives c lines claims)
    (sub : lines ⊆ all) (known : ∀ s, s ∈ c.recent ∨ s ∈ c.claims → Says all s true) :
    c.missing = none ∧ (∀ t, Says lines t false → ∃ s, Says all s true ∧ s.implies t) ∧
    ∀ claim ∈ claims, Says all (.claim claim) true := by
  induction h with
  | @finish c _ e =>
    simp only [filter] at e
    split at e <;> cases e
    rename_i none _
    have : c.missing = .none ∧ .claim c.claim ∈ c.claims := by grind [lacking]
    exact ⟨this.1, by simp [Says], by simpa using known _ (.inr this.2)⟩
  | @step c line _ _ lines _ e _ ih =>
    simp only [filter] at e
    split at e <;> cases e
    rename_i link read _
    have says s (e : link = .line s true) : Says all s true := ⟨line, sub mem_cons_self, e ▸ read⟩
    obtain ⟨none, linked, claimed⟩ := ih (subset_of_cons_subset sub) (by
      unfold add; split <;> grind)
    have own : c.missing = .none ∧ ∀ t, link = .line t false → ∃ s ∈ c.recent, s.implies t := by
      unfold add at none; split at none <;> grind
    refine ⟨own.1, fun t ⟨other, m, e⟩ => ?_, claimed⟩
    rcases mem_cons.1 m with rfl | m
    · obtain ⟨s, m, enough⟩ := own.2 t (Option.some.inj (read.symm.trans e))
      exact ⟨s, known s (.inl m), enough⟩
    · exact linked t ⟨other, m, e⟩

end Combiner
end Sprouts
