import Sprouts.Equal.Regions
/-! Whole moves with new names of our choice, in a group of regions or in its surroundings. -/
namespace Sprouts
open List

/-- A curve from `x` to `y`, which uses the names `n`, `n + 1` and `n + 2`. -/
def Move (n : Nat) (p : Position) (x y : Nat) (c : Position) : Prop :=
  ∃ r X r₁ rs, p ~ r :: X ∧ Stroke n false r x [r₁] ∧ Stroke (n + 1) true (r₁.map (erase x)) y rs ∧
    c = eraseEverywhere y (rs ++ eraseEverywhere x X)

def Spare (n : Nat) (p : Position) : Prop := 3 ≤ n ∧ ∀ a ∈ corners p, a < n ∨ n + 2 < a

theorem spare_of_le (h : fresh p ≤ n) : Spare n p := by
  have := fresh_spec p
  unfold Spare Below at *; grind

theorem Spare.unused (h : Spare n p) : Unused n p := by unfold Spare Unused at *; grind

theorem Spare.append (g : Spare n G) (h : Spare n X) : Spare n (G ++ X) := by
  simp only [Spare, corners_append] at *; grind

theorem Spare.perm (h : Spare n p) (o : p ~ r :: X) : Spare n [r] ∧ Spare n X := by
  simp only [Spare, (corners_perm o).mem_iff, corners_cons, corners_nil] at *; grind

theorem Spare.next (h : Spare n p) (half : HalfAt n false p x c) : Unused (n + 1) c := by
  have := fun a => half.mem (a := a) h.unused
  unfold Spare Unused at *; grind

theorem move_iff : Move n p x y c ↔ ∃ h, HalfAt n false p x h ∧ HalfAt (n + 1) true h y c := by
  constructor
  · rintro ⟨r, X, r₁, rs, o, s, t, rfl⟩
    exact ⟨_, ⟨r, X, _, o, s, rfl⟩, _, _, rs, rfl, t, rfl⟩
  · rintro ⟨_, ⟨r, X, _, o, s, rfl⟩, _, _, rs, e, t, rfl⟩
    cases s with | start p =>
    cases (e : _ = _)
    exact ⟨r, X, _, rs, o, .start p, t, rfl⟩

namespace Move

theorem step (m : Move n p x y c) (h : Spare n p) : Step p c :=
  have ⟨_, s, t⟩ := move_iff.1 m
  ⟨_, ⟨_, _, h.unused, s⟩, _, _, h.next s, t⟩

theorem touched (m : Move n p x y c) (h : Spare n p) :
    x ∈ corners p ∧ (y ∈ corners p ∨ y = 1 ∨ y = n) :=
  have ⟨_, s, t⟩ := move_iff.1 m
  ⟨s.touched, by simpa using s.mem h.unused t.touched⟩

theorem mem (m : Move n p x y c) (h : Spare n p) :
    ∀ a ∈ corners c, a ∈ corners p ∨ a = 1 ∨ (n ≤ a ∧ a ≤ n + 2) := by
  obtain ⟨_, s, t⟩ := move_iff.1 m
  intro a k
  have := t.mem (h.next s) k
  have := s.mem (a := a) h.unused
  grind

theorem isChild_left (m : Move n G x y G') (g : Spare n G) (h : Spare n X) :
    IsChild (tree (G' ++ eraseAll [x, y] X)) (tree (G ++ X)) := by
  obtain ⟨r, Y, r₁, rs, o, s, t, rfl⟩ := m
  exact (step ⟨r, Y ++ X, r₁, rs, o.append_right X, s, t, by simp⟩ (g.append h)).isChild

theorem isChild_right (m : Move n X x y X') (g : Spare n G) (h : Spare n X) :
    IsChild (tree (eraseAll [x, y] G ++ X')) (tree (G ++ X)) := by
  rw [tree_perm perm_append_comm, tree_perm (perm_append_comm (l₁ := G))]
  exact m.isChild_left h g

end Move

theorem exists_move (child : IsChild j (tree p)) (h : Spare n p) :
    ∃ x y c, Move n p x y c ∧ tree c = j := by
  obtain ⟨c, step, rfl⟩ := exists_step child
  have ⟨_, start, finish⟩ := step
  obtain ⟨x, _, s, alike⟩ := start.with_name h.unused
  obtain ⟨y, d, t, alike⟩ := (alike (2 * lives (corners p) + 1)).with_name finish (h.next s)
  have m := move_iff.2 ⟨_, s, t⟩
  exact ⟨x, y, d, m, (alike.tree_eq step.lives_lt (m.step h).lives_lt).symm⟩

/-- A move is made in the group or in its surroundings, and only erases corners from the other. -/
theorem exists_move_beside (child : IsChild j (tree (G ++ X))) (g : Spare n G) (h : Spare n X) :
    ∃ x y c, (Move n G x y c ∧ tree (c ++ eraseAll [x, y] X) = j) ∨
      (Move n X x y c ∧ tree (eraseAll [x, y] G ++ c) = j) := by
  obtain ⟨x, y, _, ⟨r, Y, r₁, rs, o, s, t, rfl⟩, rfl⟩ := exists_move child (g.append h)
  rcases perm_cons_append o with ⟨Z, o, rest⟩ | ⟨Z, o, rest⟩ <;>
    have rest := eraseEverywhere_perm (x := y) ((eraseEverywhere_perm (x := x) rest).append_left rs)
  · exact ⟨x, y, _, .inl ⟨⟨r, Z, r₁, rs, o, s, t, rfl⟩, tree_perm (by simpa using rest.symm)⟩⟩
  · refine ⟨x, y, _, .inr ⟨⟨r, Z, r₁, rs, o, s, t, rfl⟩, tree_perm (.trans ?_ rest.symm)⟩⟩
    simpa using perm_append_comm_assoc ..

end Sprouts
