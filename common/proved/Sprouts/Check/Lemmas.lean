import Sprouts.Check.Facts
/-! A lemma is trivial, or follows from two others, or takes one round of the matching game. -/
namespace Sprouts
open List

variable (misere : Bool) (lemmas : Array Lemma) (facts : Array Fact)

/-- An earlier lemma whose left side is this whole group, with the same connectors. -/
def lemmaAbout (G : Position) :
    Hinted { l : Lemma // LemmasHold misere lemmas → Matches misere G l.right l.heap } := do
  let ⟨l, known⟩ ← cite lemmas
  let ⟨rest, laid⟩ ← lay 16 (by decide) l.left l.bound (simplify 16 G)
  let ⟨whole⟩ ← require (rest.all (·.isEmpty)) "a hint cites a lemma about another group"
  return ⟨l, fun hold => by
    simpa using ((matches_simplify.trans (laid.2 rfl _)).trans
      (.of_swaps (.append_empty whole))).trans (hold l known)⟩

def matchGroups (G H : Position) (k : Nat) :
    Hinted <| Shown (LemmasHold misere lemmas → Matches misere G H k) := do
  let ⟨a, one⟩ ← lemmaAbout misere lemmas G
  let ⟨b, other⟩ ← lemmaAbout misere lemmas H
  let ⟨same⟩ ← require (a.right = b.right ∧ a.heap ^^^ b.heap = k) "the two sides do not match"
  return ⟨fun hold => same.2 ▸ (one hold).trans (same.1 ▸ (other hold).symm)⟩

def answer (H : Position) (k : Nat) (c : Child) :
    Hinted <| Shown (LemmasHold misere lemmas → Answered misere H k c) := do
  let how := (← hint 3).val
  if how = 0 then
    let ⟨d, legal⟩ ← play H
    let ⟨same⟩ ← require (d.label = c.label) "the answer uses other connectors"
    let ⟨m⟩ ← matchGroups misere lemmas c.result d.result k
    return ⟨fun hold => .across legal same (m hold)⟩
  let ⟨free⟩ ← require c.Free "a move that uses a connector must be answered in the other side"
  if how = 1 then
    let ⟨l, about⟩ ← lemmaAbout misere lemmas c.result
    let ⟨d, legal⟩ ← play l.right
    let ⟨free'⟩ ← require d.Free "the answer uses a connector"
    let ⟨m⟩ ← matchGroups misere lemmas d.result H (k ^^^ l.heap)
    return ⟨fun hold => .again free (about hold) legal free' (m hold)⟩
  let j ← hint k
  let ⟨m⟩ ← matchGroups misere lemmas c.result H j
  return ⟨fun hold => .heap free j.isLt (m hold)⟩

/-- In misère play a side with no move wins, and so the other must. -/
def showEnding (moves : List Child) (other : Position) (k : Nat) : Hinted <| Shown
    (Given misere lemmas facts anyWeight → misere ∧ moves = [] → nim misere other ≠ k) := do
  if ended : misere ∧ moves.isEmpty then
    let ⟨_, enough, shown⟩ ← showValue misere lemmas facts anyWeight other ⟨false, k⟩
    return ⟨fun given _ => mt ((shown given).weaken enough).2 nofun⟩
  else return ⟨fun _ h => absurd (by simpa using h) ended⟩

def playRound (l : Lemma) : Hinted <| Shown
    (Given misere lemmas facts anyWeight → Round misere l.bound l.left l.right l.heap) := do
  let met := corners l.left ++ corners l.right
  let ⟨erased⟩ ← forAll ((range 16).filter fun e => 3 ≤ e && has e met) fun e =>
    matchGroups misere lemmas (eraseEverywhere e l.left) (eraseEverywhere e l.right) l.heap
  let ⟨left, leftComplete⟩ ← allMoves l.bound l.left l.above.1
  let ⟨leftAnswered⟩ ← forAll left (answer misere lemmas l.right l.heap)
  let ⟨right, rightComplete⟩ ← allMoves l.bound l.right l.above.2
  let ⟨rightAnswered⟩ ← forAll right (answer misere lemmas l.left l.heap)
  let ⟨heaps⟩ ← forAll (range l.heap) (P := fun j => LemmasHold misere lemmas →
      ∃ c, Legal l.left c ∧ c.Free ∧ Matches misere c.result l.right j) fun j => do
    let ⟨c, legal⟩ ← play l.left
    let ⟨free⟩ ← require c.Free "the move uses a connector"
    let ⟨m⟩ ← matchGroups misere lemmas c.result l.right j
    return ⟨fun hold => ⟨c, legal, free, m hold⟩⟩
  let ⟨leftEnding⟩ ← showEnding misere lemmas facts left l.right l.heap
  let ⟨rightEnding⟩ ← showEnding misere lemmas facts right l.left l.heap
  return ⟨fun given => {
    erased := fun e lt name m => erased e (by simp [met, has_iff, lt, name, m]) given.1
    left := ⟨l.above.1, left, leftComplete, (leftAnswered · · given.1), leftEnding given⟩
    right := ⟨l.above.2, right, rightComplete, (rightAnswered · · given.1), rightEnding given⟩
    heaps := fun j lt => heaps j (mem_range.2 lt) given.1 }⟩

def proveLemma (l : Lemma) : Hinted <| Shown
    (Given misere lemmas facts anyWeight → Matches misere l.left l.right l.heap) := do
  if same : l.left = l.right ∧ l.heap = 0 then return ⟨fun _ => by rw [same.1, same.2]; exact .refl⟩
  if (← hint 2).val = 0 then
    let ⟨m⟩ ← matchGroups misere lemmas l.left l.right l.heap
    return ⟨fun given => m given.1⟩
  let ⟨round⟩ ← playRound misere lemmas facts l
  return ⟨fun given => (round given).matches⟩

end Sprouts
