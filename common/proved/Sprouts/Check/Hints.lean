import Sprouts.Check.Quick
import Sprouts.Program
/-!
# Following hints

Each step of the checker returns its result together with a proof of what it has found. Proofs are
erased when the program is compiled. So a wrong hint can only cause a refusal.
-/
namespace Sprouts

def unproved (reason : String) : Refusal := { code := 1, reason }
def unreadable (reason : String) : Refusal := { code := 2, reason }

/-- A computation that uses up hints, and may refuse. -/
abbrev Hinted := EStateM Refusal (List Nat)

/-- The result of a step that finds nothing but that `p` is true. -/
abbrev Shown (p : Prop) := PLift p

@[inline] def refuse (reason : String) : Hinted α := throw (unproved reason)

@[inline] def require (p : Prop) [Decidable p] (reason : String) : Hinted (Shown p) :=
  if h : p then pure ⟨h⟩ else refuse reason

def outOfRange := "a hint is missing or out of range"

@[inline] def hint (limit : Nat) : Hinted (Fin limit) := fun
  | i :: rest => if h : i < limit then .ok ⟨i, h⟩ rest else .error (unproved outOfRange) []
  | [] => .error (unproved outOfRange) []

@[inline] def cite (all : Array α) : Hinted { item // item ∈ all } := do
  let i ← hint all.size
  return ⟨all[i], all.getElem_mem _⟩

/-- An item of a list, with what stands before and after it. -/
structure Choice (l : List α) where
  before : List α
  item : α
  after : List α
  eq : l = before ++ item :: after

def itemAt (l : List α) (i : Nat) : Hinted (Choice l) :=
  match h : l.drop i with
  | x :: after => pure ⟨front i l, x, after, by simp [← h, front_eq]⟩
  | [] => refuse outOfRange

@[inline] def choose (l : List α) : Hinted (Choice l) := do itemAt l (← hint l.length)

/-- Takes an item out, and leaves an empty one in its place. Hints also count some before `l`. -/
@[inline] def takeOut (l : List (List α)) (skipped := 0) : Hinted { out : List α × List (List α) //
    ∃ before after, l = before ++ out.1 :: after ∧ out.2 = before ++ [] :: after } := fun
  | i :: rest =>
    let item := itemOrEmpty (i - skipped) l
    if h : skipped ≤ i ∧ item.isEmpty = false
    then .ok ⟨(item, blank (i - skipped) l), blank_eq h.2⟩ rest
    else .error (unproved outOfRange) []
  | [] => .error (unproved outOfRange) []

/-- Proves something of every item, in order. -/
@[specialize] def forAll {P : α → Prop} (l : List α) (prove : ∀ a, Hinted <| Shown (P a)) :
    Hinted <| Shown (∀ a ∈ l, P a) :=
  go l id
where
  @[specialize] go (rest : List α) (done : (∀ a ∈ rest, P a) → ∀ a ∈ l, P a) :
      Hinted <| Shown (∀ a ∈ l, P a) :=
    match rest with
    | [] => pure ⟨done nofun⟩
    | a :: rest => do
      let ⟨h⟩ ← prove a
      go rest fun all => done (List.forall_mem_cons.2 ⟨h, all⟩)

end Sprouts
