import Sprouts.Theory.Moves
/-! A region with fewer than two lives goes. -/
namespace Sprouts
open List

theorem lives_erase_le : lives (erase x l) ≤ lives l := by have := lives_erase x l; omega

theorem lives_eraseAll_le : lives (corners (eraseAll E p)) ≤ lives (corners p) := by
  induction E generalizing p with
  | nil => exact Nat.le_refl _
  | cons x E ih => exact Nat.le_trans ih (by simpa using lives_erase_le)

theorem Move.two_lives (m : Move n p x y c) (s : Spare n p) : 2 ≤ lives (corners p) := by
  obtain ⟨h, start, finish⟩ := move_iff.1 m
  have := start.lives_le s.unused
  have := mt eq_nil_of_lives (ne_nil_of_mem finish.touched)
  simp at *; omega

theorem tree_dead (dead : lives (corners G) < 2) : tree (G ++ X) = tree X := by
  have g : Spare (fresh G + fresh X) G := spare_of_le (by omega)
  have s : Spare (fresh G + fresh X) X := spare_of_le (by omega)
  generalize fresh G + fresh X = n at g s
  have ih x y c (m : Move n X x y c) : tree (eraseAll [x, y] G ++ c) = tree c :=
    have := (m.step s).lives_lt
    tree_dead (Nat.lt_of_le_of_lt lives_eraseAll_le dead)
  refine same_children (fun j child => ?_) fun j child => ?_
  · obtain ⟨x, y, c, ⟨m, -⟩ | ⟨m, rfl⟩⟩ := exists_move_beside child g s
    · have := m.two_lives g; omega
    · exact (ih x y c m).symm ▸ (m.step s).isChild
  · obtain ⟨x, y, c, m, rfl⟩ := exists_move child s
    exact ih x y c m ▸ m.isChild_right g s
termination_by lives (corners X)

theorem Swaps.of_dead (dead : lives (corners G) < 2) : Swaps G [] := fun E X => by
  rw [tree_dead (Nat.lt_of_le_of_lt lives_eraseAll_le dead),
    tree_dead (Nat.lt_of_le_of_lt lives_eraseAll_le (by simp [lives]))]

end Sprouts
