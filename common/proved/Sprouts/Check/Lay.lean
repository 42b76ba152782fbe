import Sprouts.Check.Hints
import Sprouts.Check.Simplify
/-!
# Laying a pattern on a position

The position is spelled anew as the hints say, and its corners are paired with the pattern's. That
spelling is never made: only the proof speaks of it. What has been taken leaves an empty place
behind, because later hints still count it.
-/
namespace Sprouts
open List

def turn (i : Nat) (b : Boundary) : Boundary :=
  if i = 0 then b else glue (b.drop i) (front i b)

theorem turn_replaces (i : Nat) (b : Boundary) : Replaces b (turn i b) := by
  unfold turn; split
  · exact fun _ => .refl
  · simpa [front_eq, glue_eq] using Replaces.turn (u := b.take i) (v := b.drop i)

theorem Swaps.past {done r laid : Region} (h : Swaps [done ++ [b] ++ r] [done ++ [b] ++ laid]) :
    Swaps [done ++ b :: r] [done ++ b :: laid] := by
  rwa [append_assoc, append_assoc] at h

theorem Swaps.take_boundary (h : Replaces b b') :
    Swaps [done ++ (before ++ b :: after)] [done ++ b' :: (before ++ [] :: after)] := by
  rw [← append_assoc]
  exact (of_order perm_middle).trans <| (h _).trans <|
    .trans (of_nonempty (by simp [nonempty, filter_cons])) (of_order perm_middle.symm)

/-- Corners of a position, each with the pattern's that lies on it. -/
inductive Pairs
  | nil
  | cons (own wanted : Nat) (rest : Pairs)

@[specialize] def Pairs.all (test : Nat → Nat → Bool) : Pairs → Bool
  | .nil => true
  | .cons a b rest => test a b && rest.all test

@[specialize] def Pairs.fold (f : β → Nat → Nat → β) (s : β) : Pairs → β
  | .nil => s
  | .cons a b rest => rest.fold f (f s a b)

/-- `f` takes each corner to the pattern's, and `g` takes it back. -/
def Pairs.Fit (f g : Nat → Nat) (pairs : Pairs) : Prop :=
  (∀ a < 3, f a = a ∧ g a = a) ∧ pairs.all fun a b => f a == b && g b == a

/-- Boundaries of different lengths leave a pair that nothing fits. -/
def pairUp (pairs : Pairs) : @& Boundary → @& Boundary → Pairs
  | [], [] => pairs
  | a :: l, b :: k => pairUp (if a == b && a < 3 then pairs else .cons a b pairs) l k
  | _, _ => .cons 0 1 pairs

theorem fit_pairUp (h : (pairUp pairs l k).Fit f g) :
    pairs.Fit f g ∧ l.map f = k ∧ k.map g = l := by
  fun_induction pairUp pairs l k with
  | case1 => exact ⟨h, rfl, rfl⟩
  | case2 pairs a l b k ih =>
    obtain ⟨fit, same, undo⟩ := ih h
    have : pairs.Fit f g ∧ f a = b ∧ g b = a := by
      clear ih h same undo; split at fit <;> grind [Pairs.Fit, Pairs.all]
    simp only [map_cons, same, undo, this, and_self]
  | case3 => grind [Pairs.Fit, Pairs.all]

/-- Takes a boundary of `r` for each of the pattern's. Untouched spots come first, with no hints. -/
def layBoundaries (back : Bool) (skipped : Nat) (pairs : Pairs) : (pattern r : Region) →
    Hinted { out : Pairs // ∀ f g, out.Fit f g → pairs.Fit f g ∧ ∃ laid : Region,
      (∀ done, Swaps [done ++ r.map (mirror back)] [done ++ laid]) ∧
      laid.map (·.map f) = pattern ∧ pattern.map (·.map g) = laid }
  | [], r => do
    let ⟨used⟩ ← require (r.all (·.isEmpty)) "a hint pairs regions that differ"
    have : nonempty (r.map (mirror back)) = [] := by
      cases back <;> simpa [nonempty, mirror] using used
    return ⟨pairs, fun _ _ fit =>
      ⟨fit, [], fun _ => .of_nonempty (by simp_all only [nonempty, filter_append]; rfl), rfl, rfl⟩⟩
  | [0] :: pattern, [0] :: r => do
    let ⟨out, h⟩ ← layBoundaries back (skipped + 1) pairs pattern r
    return ⟨out, fun f g fit => by
      obtain ⟨fit, laid, swaps, rfl, undone⟩ := h f g fit
      have zero := fit.1 0 (by omega)
      refine ⟨fit, [0] :: laid, fun done => ?_, by simp [zero],
        by rw [map_cons, undone]; simp [zero]⟩
      rw [map_cons, show mirror back [0] = [0] by simp [mirror]]
      exact .past (swaps _)⟩
  | wanted :: pattern, r => do
    let _ ← require (!isUntouched wanted) "a hint pairs regions that differ"
    let ⟨(b, rest), taken⟩ ← takeOut r skipped
    let size := b.length
    let corner ← hint size
    let spelled := turn (if back then size - 1 - corner else corner.val) (mirror back b)
    let ⟨out, h⟩ ← layBoundaries back skipped (pairUp pairs spelled wanted) pattern rest
    return ⟨out, fun f g fit => by
      obtain ⟨fit, laid, swaps, rfl, undone⟩ := h f g fit
      obtain ⟨fit, same, undo⟩ := fit_pairUp fit
      obtain ⟨before, after, rfl, rfl⟩ := taken
      refine ⟨fit, spelled :: laid, fun done => ?_, by simp [same], by rw [map_cons, undo, undone]⟩
      refine .trans ?_ (.past (swaps _))
      rw [map_append, map_append, map_cons, map_cons, show mirror back [] = [] by simp [mirror]]
      exact .take_boundary (turn_replaces _ _)⟩

def layRegions (pairs : Pairs) : (pattern p : Position) →
    Hinted { out : Position × Pairs // ∀ f g, out.2.Fit f g → pairs.Fit f g ∧
      ∃ laid, Swaps p (laid ++ out.1) ∧ rename f laid = pattern ∧ rename g pattern = laid }
  | [], p => pure ⟨(p, pairs), fun _ _ fit => ⟨fit, [], .refl, rfl, rfl⟩⟩
  | wanted :: pattern, p => do
    let ⟨(r, others), taken⟩ ← takeOut p
    let back := (← hint 2).val == 1
    let ⟨more, one⟩ ← layBoundaries back 0 pairs wanted r
    let ⟨out, later⟩ ← layRegions more pattern others
    return ⟨out, fun f g fit => by
      obtain ⟨fit, laid, swaps, rfl, undone⟩ := later f g fit
      obtain ⟨fit, region, spelled, rfl, undo⟩ := one f g fit
      obtain ⟨before, after, rfl, rfl⟩ := taken
      have gap : Swaps (before ++ after) (before ++ [] :: after) :=
        Swaps.refl.append ((Swaps.of_dead (G := [[]]) (by decide)).symm.append .refl)
      have mirrored : Swaps [r] [r.map (mirror back)] :=
        .of_turned (back := back) (.of_map _ (fun b => ⟨[], b, by simp⟩) r)
      exact ⟨fit, region :: laid,
        (Swaps.of_perm perm_middle).trans ((mirrored.trans (spelled [])).cons (gap.trans swaps)),
        rfl, by rw [rename_cons, undo, undone]⟩⟩

/-- A renaming, whatever the table holds. The names that it lacks move up by `bound`. -/
@[inline] def forth (kept bound : Nat) (table : Array Nat) (a : Nat) : Nat :=
  if a < kept then a else
  let b := table.getD a 0
  max kept (if b = 0 then a + bound else b)

@[inline] def backwards (kept bound : Nat) (table : Array Nat) (b : Nat) : Nat :=
  if b < kept then b else if b < bound then table.getD b 0 else b - bound

/-- A renaming that can be undone merges no names. -/
theorem equal_forth {undo : Nat → Nat} (three : 3 ≤ kept)
    (undone : ∀ a ∈ corners p, undo (forth kept bound table a) = a) :
    Equal kept p (rename (forth kept bound table) p) := by
  refine .of_rename (.of_injective (by grind [forth]) fun a m b k e => ?_)
    (by grind [KeepsBelow, forth])
  rw [← undone a m, ← undone b k, e]

/-- The rest of a position that is equal to the pattern with that rest. -/
def lay (kept : Nat) (three : 3 ≤ kept) (pattern : Position) (bound : Nat) (p : Position) :
    Hinted { rest // Equal kept p (pattern ++ rest) } := do
  let ⟨(rest, pairs), spelled⟩ ← layRegions .nil pattern p
  -- Nothing rests on these tables but what is tested below.
  let names := pairs.fold (fun most a _ => max most (a + 1)) 0
  let table := pairs.fold (·.setIfInBounds) (.replicate names 0)
  let inverse := pairs.fold (fun t a b => t.setIfInBounds b a) (.replicate bound 0)
  let f := forth kept bound table
  let g := backwards kept bound inverse
  let ⟨fit⟩ ← require (pairs.all fun a b => f a == b && g b == a) "a hint pairs spots that differ"
  let ⟨undone⟩ ← require (allCorners (fun a => g (f a) == a) rest) "a hint pairs spots that differ"
  return ⟨renameNames f rest, by
    have plain a (lt : a < 3) : f a = a ∧ g a = a := ⟨if_pos (by omega), if_pos (by omega)⟩
    obtain ⟨-, laid, swaps, same, undo⟩ := spelled f g ⟨plain, fit⟩
    have : Equal kept (laid ++ rest) (rename f (laid ++ rest)) :=
      equal_forth (undo := g) three fun a m => by
        rcases mem_append.1 (corners_append ▸ m) with m | m
        · have := congrArg corners undo
          rw [← same, rename_rename, corners_rename] at this
          exact map_inj_left.1 (this.trans (map_id _).symm) a m
        · exact eq_of_beq (allCorners_iff.1 undone a m)
    rw [rename_append, same] at this
    rw [renameNames_eq fun a lt => (plain a lt).1]
    exact (Equal.of_swaps swaps).trans this⟩

end Sprouts
