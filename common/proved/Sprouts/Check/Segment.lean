import Sprouts.Check.Lemmas
import Sprouts.Check.Links
import Sprouts.Theory.Outcomes
/-! A segment that is being read: what is known so far, and how each kind of line adds to it. -/
namespace Sprouts
open List

structure Segment (misere : Bool) where
  links : List String := []
  lemmas : Array Lemma := #[]
  facts : Array Fact := #[]
  hasGiven : Bool := false
  backed : Backed links
  lemmas_hold : (hasGiven → Trusted links 1) → LemmasHold misere lemmas
  facts_hold : ∀ f ∈ facts, (hasGiven → Trusted links (f.weight + 2)) →
    f.value.Holds (nim misere f.position)

/-- Runs a step on the hints of a line, and leaves none over. -/
@[inline] def follow (hints : List Nat) (step : Hinted α) : Parsed α :=
  match step.run hints with
  | .ok a [] => pure a
  | .ok _ _ => throw (unproved "hints are left over")
  | .error refusal _ => throw refusal

@[inline] def parsed (result : Parsed α) : Parsed { a // result = .ok a } :=
  match result with
  | .ok a => pure ⟨a, rfl⟩
  | .error refusal => throw refusal

/-- Whether it is about misère play, and the value that it claims. -/
def Verdict.value : Verdict → Bool × Value
  | .win => (false, ⟨false, 0⟩)
  | .loss => (false, ⟨true, 0⟩)
  | .nimber k => (false, ⟨true, k⟩)
  | .misereWin => (true, ⟨false, 0⟩)
  | .misereLoss => (true, ⟨true, 0⟩)

theorem holds_of_value (read : readClaim claim = some (p, verdict))
    (h : verdict.value.2.Holds (nim verdict.value.1 p)) : Holds claim := by
  rw [Holds, read]
  cases verdict with
  | win => exact (outcome p).2 (mt h.2 nofun)
  | loss => exact (outcome p).1 (h.1 rfl)
  | nimber k => exact (show nim false p = k from h.1 rfl) ▸ loses_beside_heap p
  | misereWin => exact (misere_outcome p).2 (mt h.2 nofun)
  | misereLoss => exact (misere_outcome p).1 (h.1 rfl)

namespace Segment
variable {misere : Bool}

def start : Segment misere :=
  { backed := .nil, lemmas_hold := by simp [LemmasHold], facts_hold := by simp }

theorem given (s : Segment misere) (h : s.hasGiven → Trusted s.links (limit + 1)) :
    Given misere s.lemmas s.facts limit :=
  ⟨s.lemmas_hold fun g => (h g).mono (by omega),
    fun f m _ => s.facts_hold f m fun g => (h g).mono (by omega)⟩

/-- A line is given, or else follows from the lines before it. It then holds as far as they do. -/
def link (s : Segment misere) (line : Statement) (isGiven : Bool)
    (follows : isGiven = false → (s.hasGiven → Trusted s.links line.level) → line.Holds) :
    Parsed { t : Segment misere //
      (t.hasGiven → Trusted t.links (line.level + 1)) → line.Holds } := do
  let ⟨text, read⟩ ← Link.written (.line line (!isGiven))
  have earlier {k} (h : (s.hasGiven || isGiven) → Trusted (text :: s.links) k) (g : s.hasGiven) :
      Trusted s.links k := (h (by simp [g])).of_subset (subset_cons_self ..)
  let t : Segment misere := { s with
    links := text :: s.links, hasGiven := s.hasGiven || isGiven
    backed := s.backed.cons read fun _ e trusted => by
      obtain ⟨rfl, proved⟩ := Link.line.inj e
      exact follows (by simpa using proved) fun _ => trusted
    lemmas_hold := fun h => s.lemmas_hold (earlier h)
    facts_hold := fun f m h => s.facts_hold f m (earlier h) }
  return ⟨t, fun h => by
    by_cases g : isGiven
    · exact h (by simp [t, g]) line ⟨text, mem_cons_self, by simpa [g] using read⟩ (by omega)
    · exact follows (by simpa using g) fun g => (earlier h g).mono (by omega)⟩

/-- A given line has no hints. -/
@[inline] def unlessGiven (isGiven : Bool) (hints : List Nat) (step : Unit → Hinted (Shown P)) :
    Parsed (Shown (isGiven = false → P)) :=
  follow hints do
    if g : isGiven then return ⟨by simp [g]⟩
    let ⟨h⟩ ← step ()
    return ⟨fun _ => h⟩

def addFact (s : Segment misere) (isGiven : Bool) (text : String) (value : Value)
    (hints : List Nat) : Parsed (Segment misere) := do
  let ⟨p, read⟩ ← parsed (parsePosition text false)
  let simple := simplify 3 p
  let f : Fact := ⟨simple, value, weight simple, nameBound simple, above_nameBound _⟩
  let line := Statement.fact misere text value
  have level : line.level = f.weight + 1 := by simp only [line, Statement.level, read]; rfl
  have says : line.Holds ↔ value.Holds (nim misere p) := by simp [line, Statement.Holds, read]
  let ⟨follows⟩ ← unlessGiven isGiven hints fun _ =>
    proveFact misere s.lemmas s.facts f.weight p value
  let ⟨t, holds⟩ ← s.link line isGiven fun g h => says.2 (follows g (s.given (level ▸ h)))
  return { t with
    facts := t.facts.push f
    facts_hold := fun g m => (Array.mem_push.1 m).elim (t.facts_hold g) fun e h => by
      subst e; exact nim_simplify (p := p) ▸ says.1 (holds (level ▸ h)) }

def addLemma (s : Segment misere) (isGiven : Bool) (left right : String) (heap : Nat)
    (hints : List Nat) : Parsed (Segment misere) := do
  let ⟨G, readLeft⟩ ← parsed (parsePosition left true)
  let ⟨H, readRight⟩ ← parsed (parsePosition right true)
  let one := simplify 16 G
  let other := simplify 16 H
  let l : Lemma := ⟨one, other, heap, max 16 (max (fresh one) (fresh other)),
    above_of_le (by omega) (by omega), above_of_le (by omega) (by omega)⟩
  let line := Statement.lemma misere left right heap
  have says : line.Holds ↔ Matches misere one other heap := by
    simp only [line, Statement.Holds, readLeft, readRight]
    exact ⟨fun h => h G H rfl rfl, by rintro h _ _ ⟨⟩ ⟨⟩; exact h⟩
  if late : isGiven = false ∧ s.hasGiven then
    throw (unproved "a lemma may not be proved after a given line")
  else
  let ⟨follows⟩ ← unlessGiven isGiven hints fun _ => proveLemma misere s.lemmas s.facts l
  let ⟨t, holds⟩ ← s.link line isGiven fun g _ =>
    says.2 (follows g (s.given fun h => absurd ⟨g, h⟩ late))
  return { t with
    lemmas := t.lemmas.push l
    lemmas_hold := fun h k m => (Array.mem_push.1 m).elim (t.lemmas_hold h k)
      (· ▸ says.1 (holds h)) }

def addClaim (s : Segment misere) (claim : String) (hints : List Nat) : Parsed (Segment misere) :=
  match read : readClaim claim with
  | none => throw (unreadable "expected win, loss or nimber K")
  | some (p, verdict) =>
    if play : verdict.value.1 = misere then do
      let ⟨_, enough, shown⟩ ←
        follow hints (showValue misere s.lemmas s.facts anyWeight p verdict.value.2)
      (·.val) <$> s.link (.claim claim) false fun _ h =>
        holds_of_value read (play ▸ (shown (s.given h)).weaken enough)
    else throw (unreadable "this claim does not belong here")

def addLine (s : Segment misere) (words : List String) (hints : List Nat) :
    Parsed (Segment misere) := do
  let isGiven := words.head? == some "given"
  match ← parseStatement misere (if isGiven then words.tail else words) with
  | .fact _ text value => s.addFact isGiven text value hints
  | .lemma _ left right heap => s.addLemma isGiven left right heap hints
  | .claim claim => expect (!isGiven) "a claim cannot be given"; s.addClaim claim hints

end Segment
end Sprouts
