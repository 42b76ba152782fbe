import Sprouts.Theory.Moves
import Sprouts.Theory.Nimbers
import Sprouts.Equal.Spelling
/-! Nimbers decide who wins under the rules as they are written (Sprague and Grundy). -/
namespace Sprouts
open List

theorem mem_starts : h ∈ starts p ↔ ∃ left right before after P x Q,
    p = left ++ (before ++ (P ++ x :: Q) :: after) :: right ∧
    h = eraseEverywhere x
      ((walk x (fresh p) (Q ++ P) :: (before ++ after)) :: (left ++ right)) := by
  simp only [starts, mem_flatMap, mem_map, Prod.exists, mem_choices]
  constructor
  · rintro ⟨_, _, _, e, _, _, _, rfl, _, _, _, rfl, rfl⟩; exact ⟨_, _, _, _, _, _, _, e, rfl⟩
  · rintro ⟨_, _, _, _, _, _, _, e, rfl⟩; exact ⟨_, _, _, e, _, _, _, rfl, _, _, _, rfl, rfl⟩

theorem half_of_starts (m : h ∈ starts p) : Half false p h := by
  obtain ⟨_, _, _, _, _, x, _, e, rfl⟩ := mem_starts.1 m
  refine ⟨fresh p, x, unused_of_le (Nat.le_refl _), _, _, _, ?_, .start perm_middle, rfl⟩
  exact e ▸ perm_middle

theorem half_of_ends (m : c ∈ ends h) : Half true h c := by
  rcases h with _ | ⟨_ | ⟨w, bs⟩, X⟩
  · cases m
  · cases m
  have u := unused_of_le (Nat.le_refl (fresh ((w :: bs) :: X)))
  simp only [ends, mem_append, mem_flatMap, mem_map, mem_filter, Prod.exists, mem_choices] at m
  rcases m with ⟨_, _, _, rfl, _, y, _, rfl, rfl⟩ | ⟨_, y, _, ⟨rfl, z⟩, _, _, share, rfl⟩
  · exact ⟨_, y, u, _, _, _, rfl, .join perm_middle, rfl⟩
  · exact ⟨_, y, u, _, _, _, rfl, .split (by simpa using z) (perm_of_mem_shares share), rfl⟩

theorem step_of_moves (m : c ∈ moves p) : Step p c :=
  have ⟨h, s, e⟩ := mem_flatMap.1 m
  ⟨h, half_of_starts s, half_of_ends e⟩

theorem starts_complete (half : HalfAt (fresh p) false p x h) :
    ∃ h' ∈ starts p, Alike true h h' := by
  obtain ⟨r, X, _, o, s, rfl⟩ := half
  cases s with | start q =>
  obtain ⟨left, right, e, regions⟩ := split_of_perm_cons o.perm
  obtain ⟨before, after, rfl, boundaries⟩ := split_of_perm_cons q
  exact ⟨_, mem_starts.2 ⟨_, _, _, _, _, _, _, e, rfl⟩,
    .of_order (boundaries.symm.map _) (regions.symm.map _)⟩

theorem ends_complete (half : HalfAt (fresh h) true h y c) : ∃ d ∈ ends h, tree c = tree d := by
  obtain ⟨r, X, _, (rfl : _ = _), s, rfl⟩ := half
  generalize e : fresh (r :: X) = n at s
  cases s <;>
    simp only [ends, e, mem_append, mem_flatMap, mem_map, mem_filter, Prod.exists, mem_choices]
  case join q =>
    obtain ⟨before, after, rfl, order⟩ := split_of_perm_cons q
    exact ⟨_, .inl ⟨_, _, _, rfl, _, _, _, rfl, rfl⟩,
      ((Swaps.of_order (order.symm.cons _)).cons .refl).erase.tree_eq⟩
  case split q z =>
    obtain ⟨i, o, m, hi, ho⟩ := mem_shares_of_perm ‹_›
    exact ⟨_, .inr ⟨_, _, _, ⟨rfl, by simpa⟩, i, o, m, rfl⟩,
      ((Swaps.of_order (hi.cons _)).cons ((Swaps.of_order (ho.cons _)).cons .refl)).erase.tree_eq⟩

theorem exists_in_moves (child : IsChild j (tree p)) : ∃ c ∈ moves p, tree c = j := by
  obtain ⟨c, step, rfl⟩ := exists_step child
  have ⟨_, start, finish⟩ := step
  obtain ⟨x, _, s, a⟩ := start.with_name (unused_of_le (Nat.le_refl _))
  obtain ⟨h, started, b⟩ := starts_complete s
  have u := unused_of_le (Nat.le_refl (fresh h))
  obtain ⟨y, d, t, alike⟩ := (a.trans b (2 * lives (corners p) + 1)).with_name finish u
  obtain ⟨d', ended, e⟩ := ends_complete t
  have := alike.tree_eq step.lives_lt (Step.lives_lt ⟨h, half_of_starts started, _, _, u, t⟩)
  exact ⟨d', mem_flatMap.2 ⟨h, started, ended⟩, by omega⟩

theorem moves_eq_nil : moves p = [] ↔ tree p = 0 := by
  refine ⟨fun none => Classical.byContradiction fun playing => ?_, fun ended => ?_⟩
  · obtain ⟨_, child⟩ := exists_isChild playing
    simpa [none] using exists_in_moves child
  · exact eq_nil_iff_forall_not_mem.2 fun c m => (step_of_moves m).isChild.ne_zero ended

theorem exists_move_to (lt : j < nim misere p) (playing : ¬ (misere = true ∧ moves p = [])) :
    ∃ c ∈ moves p, nim misere c = j := by
  obtain ⟨_, child, e⟩ := exists_child lt (by rwa [← moves_eq_nil])
  obtain ⟨c, m, rfl⟩ := exists_in_moves child
  exact ⟨c, m, e⟩

/-- A game ends, no move keeps `lost`, and from elsewhere some move reaches it. -/
theorem outcome_of_strategy {α : Type} {options : α → List α} (rank : α → Nat) (lost : α → Prop)
    (ends : ∀ p, ∀ q ∈ options p, rank q < rank p) (leave : ∀ p, ∀ q ∈ options p, lost p → ¬ lost q)
    (reach : ∀ p, ¬ lost p → ∃ q ∈ options p, lost q) (p : α) :
    (lost p → Loses options p) ∧ (¬ lost p → Wins options p) := by
  have ih q (_ : q ∈ options p) := outcome_of_strategy rank lost ends leave reach q
  refine ⟨fun h => .every_move fun q m => (ih q m).2 (leave p q m h), fun h => ?_⟩
  obtain ⟨q, m, h⟩ := reach p h
  exact .some_move m ((ih q m).1 h)
termination_by rank p
decreasing_by exact ends _ _ ‹_›

theorem outcome (p : Position) :
    (nim false p = 0 → Loses moves p) ∧ (nim false p ≠ 0 → Wins moves p) :=
  outcome_of_strategy (fun p => lives (corners p)) (nim false · = 0)
    (fun _ _ m => (step_of_moves m).lives_lt) (fun _ _ m h => h ▸ (step_of_moves m).nim_ne)
    (fun _ h => exists_move_to (Nat.pos_of_ne_zero h) (by simp)) p

theorem misere_outcome (p : Position) :
    (nim true p = 0 → MisereLoses p) ∧ (nim true p ≠ 0 → MisereWins p) := by
  have ih q (_ : q ∈ moves p) := misere_outcome q
  by_cases ended : moves p = []
  · exact ⟨by simp [nim, moves_eq_nil.1 ended, nimber_zero], fun _ => .no_move ended⟩
  refine ⟨fun h => .every_move ended fun q m => (ih q m).2 (h ▸ (step_of_moves m).nim_ne),
    fun h => ?_⟩
  obtain ⟨q, m, lost⟩ := exists_move_to (Nat.pos_of_ne_zero h) (ended ·.2)
  exact .some_move m ((ih q m).1 lost)
termination_by lives (corners p)
decreasing_by exact (step_of_moves ‹_›).lives_lt

theorem loses_beside_heap (p : Position) : Loses movesBesideHeap (p, nim false p) := by
  refine (outcome_of_strategy (fun s => lives (corners s.1) + s.2) (fun s => nim false s.1 = s.2)
    ?_ ?_ ?_ (p, nim false p)).1 rfl <;> rintro ⟨p, heap⟩ <;>
    simp only [movesBesideHeap, mem_append, mem_map, mem_range]
  · rintro _ (⟨c, m, rfl⟩ | ⟨h, lt, rfl⟩)
    · exact Nat.add_lt_add_right (step_of_moves m).lives_lt _
    · exact Nat.add_lt_add_left lt _
  · rintro _ (⟨c, m, rfl⟩ | ⟨h, lt, rfl⟩) rfl
    · exact (step_of_moves m).nim_ne
    · exact Nat.ne_of_gt lt
  · intro ne
    rcases Nat.lt_or_gt_of_ne ne with lt | gt
    · exact ⟨_, .inr ⟨_, lt, rfl⟩, rfl⟩
    · obtain ⟨c, m, e⟩ := exists_move_to gt (by simp)
      exact ⟨_, .inl ⟨c, m, rfl⟩, e⟩

/-- So `Holds` is not true of everything: no position is both won and lost. -/
theorem not_wins_and_loses (p : Position) (w : Wins moves p) (l : Loses moves p) : False :=
  match w, l with
  | .some_move (q := q) m lost, .every_move all => not_wins_and_loses q (all q m) lost
termination_by lives (corners p)
decreasing_by exact (step_of_moves ‹_›).lives_lt

theorem not_misere_wins_and_loses (p : Position) (w : MisereWins p) (l : MisereLoses p) : False :=
  match w, l with
  | .no_move ended, .every_move playing _ => playing ended
  | .some_move (q := q) m lost, .every_move _ all => not_misere_wins_and_loses q (all q m) lost
termination_by lives (corners p)
decreasing_by exact (step_of_moves ‹_›).lives_lt

end Sprouts
