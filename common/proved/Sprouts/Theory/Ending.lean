import Sprouts.Equal.Dead
import Sprouts.Theory.Table
/-! Regions in which play has ended never get a move again, so they change no game beside them. -/
namespace Sprouts
open List

/-- A region with two lives has a move. -/
theorem Table.of_two_lives {r : Region} (two : 2 ≤ lives r.flatten) (n : Nat) :
    ∃ c, Table n r c := by
  obtain ⟨_, m⟩ := exists_mem_of_ne_nil r.flatten (by rintro e; simp [e, lives] at two)
  obtain ⟨b, listed, m⟩ := mem_flatten.1 m
  obtain ⟨rest, p⟩ := perm_cons_of_mem listed
  obtain ⟨x, V, rfl⟩ := exists_cons_of_ne_nil (ne_nil_of_mem m)
  have cut {x' y L R} (h : Cut n (x :: V) x' y L R) : ∃ c, Table n r c :=
    ⟨_, .split (ins := []) p h⟩
  rcases (by omega : x = 0 ∨ x = 1 ∨ 2 ≤ x) with rfl | rfl | last
  · exact cut (.zero (U := []))
  · exact cut (.loop (U := []))
  rw [lives_perm p.flatten, flatten_cons, cons_append, lives_cons] at two
  obtain ⟨y, m⟩ := exists_mem_of_ne_nil (erase x (V ++ rest.flatten)) (by grind [lives])
  obtain ⟨m, ok⟩ := mem_erase.1 m
  rcases mem_append.1 m with same | other
  · obtain ⟨P, Q, rfl⟩ := append_of_mem same
    by_cases untouched : y = 0
    · exact cut (untouched ▸ Cut.zero (U := x :: P))
    · exact cut (.two (U := []) (by omega) untouched ok)
  · obtain ⟨b, listed, m⟩ := mem_flatten.1 other
    obtain ⟨P, Q, rfl⟩ := append_of_mem m
    obtain ⟨_, q⟩ := perm_cons_of_mem listed
    exact ⟨_, .join (U := []) (p.trans (q.cons _)) ok⟩

theorem ended_of_append (h : tree (G ++ X) = 0) : tree G = 0 ∧ tree X = 0 := by
  have g : Spare (fresh G + fresh X) G := spare_of_le (by omega)
  have s : Spare (fresh G + fresh X) X := spare_of_le (by omega)
  constructor <;> refine Classical.byContradiction fun playing => ?_ <;>
    obtain ⟨_, child⟩ := exists_isChild playing
  · obtain ⟨_, _, _, m, -⟩ := exists_move child g
    exact (m.isChild_left g s).ne_zero h
  · obtain ⟨_, _, _, m, -⟩ := exists_move child s
    exact (m.isChild_right g s).ne_zero h

theorem Swaps.of_ended (h : tree X = 0) : Swaps X [] := by
  induction X with
  | nil => exact .refl
  | cons r X ih =>
    have spare : Spare (fresh (r :: X)) (r :: X) := spare_of_le (Nat.le_refl _)
    have dead : lives (corners [r]) < 2 := Nat.lt_of_not_le fun two =>
      have ⟨_, table⟩ := Table.of_two_lives (r := r) (by simpa using two) (fresh (r :: X))
      ((table.move .rfl spare).step spare).isChild.ne_zero h
    exact (Swaps.of_dead dead).append (ih (ended_of_append (G := [r]) h).2)

end Sprouts
