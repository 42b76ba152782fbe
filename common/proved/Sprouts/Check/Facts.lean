import Sprouts.Check.Lay
import Sprouts.Check.Play
import Sprouts.Theory.Sums
/-! Shows the value of a position from lemmas and facts, and proves a fact from its children. -/
namespace Sprouts
open List

/-- "The nimber is this", or "is not this". In misère play a loss is 0, and a win is not 0. -/
structure Value where
  exact : Bool
  nimber : Nat
  deriving DecidableEq

def Value.Holds (v : Value) (k : Nat) : Prop := v.exact = true ↔ k = v.nimber

def Value.implies (v w : Value) : Bool :=
  if v.exact then (v.nimber == w.nimber) == w.exact else !w.exact && v.nimber == w.nimber

theorem Value.Holds.weaken {v w : Value} (h : v.Holds k) (i : v.implies w) : w.Holds k := by
  grind [Value.Holds, Value.implies]

/-- Two "not" facts together show nothing. -/
theorem Value.Holds.add {v w : Value} (a : v.Holds j) (b : w.Holds k) (h : v.exact ∨ w.exact) :
    Value.Holds ⟨v.exact && w.exact, v.nimber ^^^ w.nimber⟩ (j ^^^ k) := by
  unfold Value.Holds at *
  rcases h with h | h
  · rw [a.1 h, Nat.xor_comm, Nat.xor_comm v.nimber]; simp [h, b, xor_eq_iff, Nat.xor_assoc]
  · rw [b.1 h]; simp [h, a, xor_eq_iff, Nat.xor_assoc]

/-- Positions are kept simplified, each with a bound on its names. -/
structure Fact where
  position : Position
  value : Value
  weight : Nat
  bound : Nat
  above : Above bound position

structure Lemma where
  left : Position
  right : Position
  heap : Nat
  bound : Nat
  above : Above bound left ∧ Above bound right

def LemmasHold (misere : Bool) (lemmas : Array Lemma) : Prop :=
  ∀ l ∈ lemmas, Matches misere l.left l.right l.heap

def FactsHold (misere : Bool) (facts : Array Fact) (limit : Nat) : Prop :=
  ∀ f ∈ facts, f.weight < limit → f.value.Holds (nim misere f.position)

/-- No corner is `low` or more, and yet below `bound`. -/
def avoids (low bound : Nat) (p : Position) : Bool := allCorners (fun a => a < low || bound ≤ a) p

theorem Above.shares (h : Above bound G) (a : avoids low bound X) :
    ∀ a ∈ corners G, a ∈ corners X → a < low := by
  intro x g m
  have := h.2 x g
  have := allCorners_iff.1 a x m
  grind

variable (misere : Bool) (lemmas : Array Lemma) (facts : Array Fact)

/-- Applies so many lemmas. The result is a position and a heap. -/
def rewrite : Nat → (p : Position) → Hinted { out : Position × Nat //
    LemmasHold misere lemmas → nim misere p = nim misere out.1 ^^^ out.2 }
  | 0, p => pure ⟨(p, 0), by simp⟩
  | steps + 1, p => do
    let ⟨l, known⟩ ← cite lemmas
    let ⟨rest, laid⟩ ← lay 3 (by decide) l.left l.bound p
    let ⟨apart⟩ ← require (avoids 16 l.bound rest) "a hint cuts through a lemma's own spots"
    let ⟨(q, heap), later⟩ ← rewrite steps (simplify 3 (glue rest l.right))
    return ⟨(q, heap ^^^ l.heap), fun hold => by
      rw [nim, laid.1, ← nim,
        (hold l known).apply (l.above.1.shares apart) (l.above.2.shares apart),
        nim, tree_perm perm_append_comm, ← nim, ← glue_eq, ← nim_simplify, later hold, Nat.xor_assoc]⟩

theorem corners_of_empty (h : p.all (·.isEmpty)) : corners p = [] := by
  induction p <;> simp_all

theorem Swaps.append_empty (h : rest.all (·.isEmpty)) : Swaps (G ++ rest) G := by
  simpa using Swaps.refl.append (.of_dead (G := rest) (by simp [corners_of_empty h, lives]))

/-- Lays facts until every region is covered. Each should cover one, so `fuel` counts them. -/
def cover (limit fuel : Nat) (p : Position) :
    Hinted { v : Value // FactsHold misere facts limit → v.Holds (nim misere p) } :=
  if done : p.all (·.isEmpty) then
    pure ⟨⟨!misere, 0⟩, fun _ => by
      rw [nim, tree_of_no_corners (corners_of_empty done), nimber_zero]
      cases misere <;> simp [Value.Holds]⟩
  else match fuel with
  | 0 => refuse "the facts that it cites cover nothing"
  | fuel + 1 => do
    let ⟨f, known⟩ ← cite facts
    let ⟨lighter⟩ ← require (f.weight < limit) "it cites a position with no fewer lives"
    let ⟨rest, laid⟩ ← lay 3 (by decide) f.position f.bound p
    if whole : rest.all (·.isEmpty) then
      return ⟨f.value, fun hold => by
        rw [nim, laid.1, (Swaps.append_empty whole).tree_eq]; exact hold f known lighter⟩
    let ⟨apart⟩ ← require (avoids 3 f.bound rest) "a hint cuts through a land"
    let ⟨v, others⟩ ← cover limit fuel rest
    let ⟨adds⟩ ← require (misere = false ∧ (f.value.exact ∨ v.exact))
      "these facts do not add up"
    return ⟨⟨f.value.exact && v.exact, f.value.nimber ^^^ v.nimber⟩, fun hold => by
      have own := hold f known lighter
      have others := others hold
      rw [adds.1] at own others ⊢
      rw [nim, laid.1, ← nim, nim_append (f.above.shares apart)]
      exact own.add others adds.2⟩

/-- What a step may rest on: the lemmas, and the facts whose weight is below the limit. -/
def Given (limit : Nat) : Prop := LemmasHold misere lemmas ∧ FactsHold misere facts limit

def anyWeight := 2 ^ 30

def showValue (limit : Nat) (p : Position) (wanted : Value) : Hinted { v : Value //
    v.implies wanted ∧ (Given misere lemmas facts limit → v.Holds (nim misere p)) } := do
  let ⟨(q, heap), rewritten⟩ ← rewrite misere lemmas (← hint 1000) (simplify 3 p)
  let ⟨v, covered⟩ ← cover misere facts limit q.length q
  let sum : Value := ⟨v.exact && true, v.nimber ^^^ heap⟩
  let ⟨enough⟩ ← require (sum.implies wanted)
    "the facts that it cites do not give the value that it needs"
  return ⟨sum, enough, fun given => by
    rw [← nim_simplify, rewritten given.1]
    exact (covered given.2).add (w := ⟨true, heap⟩) (by simp [Value.Holds]) (.inr rfl)⟩

/-- A nimber is the least value that no child has. -/
theorem nim_eq_of_children {misere} (spare : Spare n p) (complete : Complete n p list)
    (playing : ¬ (misere = true ∧ list = [])) (none : ∀ c ∈ list, nim misere c.result ≠ k)
    (all : ∀ j < k, ∃ c ∈ list, nim misere c.result = j) : nim misere p = k := by
  rcases Nat.lt_trichotomy (nim misere p) k with lt | eq | gt
  · obtain ⟨c, m, e⟩ := all _ lt
    exact absurd e ((complete.1 c m).step spare).nim_ne
  · exact eq
  · obtain ⟨_, child, e⟩ := exists_child gt (by rwa [← complete.nil_iff spare])
    obtain ⟨x, y, result, move, rfl⟩ := exists_move child spare
    obtain ⟨c, m, same⟩ := complete.2 x y result move
    have same : tree c.result = tree result := by simpa using same [] ⟨spare.1, nofun⟩
    exact absurd (same ▸ e : nimber misere (tree c.result) = k) (none c m)

/-- Shows that no child has nimber `k`, and collects the nimbers that some are shown to have. -/
def showChildren (limit k : Nat) : (list : List Child) → Hinted { found : List Nat //
    Given misere lemmas facts limit → (∀ c ∈ list, nim misere c.result ≠ k) ∧
      ∀ j ∈ found, ∃ c ∈ list, nim misere c.result = j }
  | [] => pure ⟨[], by simp⟩
  | c :: list => do
    let ⟨v, enough, shown⟩ ← showValue misere lemmas facts limit c.result ⟨false, k⟩
    let ⟨found, others⟩ ← showChildren limit k list
    return ⟨if v.exact then v.nimber :: found else found, fun given => by
      have := (shown given).weaken enough; have := shown given; have := others given
      clear shown others enough
      unfold Value.Holds at *; grind⟩

def proveFact (limit : Nat) (p : Position) (v : Value) :
    Hinted <| Shown (Given misere lemmas facts limit → v.Holds (nim misere p)) := do
  have above := above_nameBound p
  if exact : v.exact then
    let ⟨list, complete⟩ ← allMoves _ p above
    let ⟨playing⟩ ← require (¬ (misere ∧ list.isEmpty)) "a player who cannot move wins"
    let ⟨found, shown⟩ ← showChildren misere lemmas facts limit v.nimber list
    let ⟨all⟩ ← require (∀ j < v.nimber, j ∈ found)
      "no child is shown to have one of the smaller nimbers"
    return ⟨fun given => iff_of_true exact <|
      nim_eq_of_children above.spare complete (by simpa using playing) (shown given).1 fun j lt =>
        (shown given).2 j (all j lt)⟩
  else if wins : misere ∧ v.nimber = 0 ∧ limit = 0 then
    let ⟨list, complete⟩ ← allMoves _ p above
    let ⟨ended⟩ ← require list.isEmpty outOfRange
    return ⟨fun _ => iff_of_false exact <| by
      simp [nim, (complete.nil_iff above.spare).1 (by simpa using ended), nimber_zero, wins]⟩
  else
    let ⟨c, legal⟩ ← play p
    let ⟨_, enough, shown⟩ ← showValue misere lemmas facts limit c.result ⟨true, v.nimber⟩
    return ⟨fun given => iff_of_false exact fun e =>
      have ⟨_, above, move⟩ := legal
      (move.step above.spare).nim_ne ((((shown given).weaken enough).1 rfl).trans e.symm)⟩

end Sprouts
