import Sprouts.Check.Quick
import Sprouts.Theory.Round
/-! Lists the moves in the order of the hinted form, with one move for all exchanges of equal
boundaries, and shows that none is left out. -/
namespace Sprouts
open List

/-- Among equal boundaries the earliest go inside. `out` has those that went outside before. -/
def divisions (out : Region) : Region → List (Region × Region)
  | [] => [([], [])]
  | b :: t =>
    if b ∈ out then (divisions out t).map fun (i, o) => (i, b :: o)
    else (divisions (b :: out) t).map (fun (i, o) => (i, b :: o)) ++
      (divisions out t).map fun (i, o) => (b :: i, o)

theorem perm_of_mem_divisions (h : (ins, outs) ∈ divisions out l) : l ~ ins ++ outs := by
  induction l generalizing ins outs out with
  | nil => simp_all [divisions]
  | cons b t ih =>
    unfold divisions at h
    split at h <;> simp only [mem_append, mem_map, Prod.exists] at h
    · obtain ⟨_, _, m, ⟨⟩⟩ := h; exact ((ih m).cons b).trans perm_middle.symm
    · rcases h with ⟨_, _, m, ⟨⟩⟩ | ⟨_, _, m, ⟨⟩⟩
      · exact ((ih m).cons b).trans perm_middle.symm
      · exact (ih m).cons b

theorem divisions_complete (h : l ~ ins ++ outs) (new : ∀ b ∈ ins, b ∉ out) :
    ∃ i o, (i, o) ∈ divisions out l ∧ ins ~ i ∧ outs ~ o := by
  induction l generalizing ins outs out with
  | nil => simp_all [divisions]
  | cons b t ih =>
    unfold divisions
    by_cases inside : b ∈ ins
    · obtain ⟨u, p⟩ := perm_cons_of_mem inside
      obtain ⟨i, o, m, hi, ho⟩ := ih (out := out) (h.trans (p.append_right _)).cons_inv
        fun c k => new c (p.mem_iff.2 (.tail _ k))
      exact ⟨b :: i, o, by simp [new b inside, m], p.trans (hi.cons b), ho⟩
    · obtain ⟨_, p, -⟩ | ⟨u, p, rest⟩ := perm_cons_append h.symm
      · exact absurd (p.mem_iff.2 mem_cons_self) inside
      obtain ⟨i, o, m, hi, ho⟩ := ih (out := if b ∈ out then out else b :: out) rest (by grind)
      exact ⟨i, b :: o, by split <;> simp_all, hi, p.trans (ho.cons b)⟩

/-- The curves within a boundary, each from its earlier corner. -/
def cuts (n : Nat) (b : Boundary) : List (Nat × Nat × Boundary × Boundary) :=
  (choices b).flatMap fun (U, x, V) =>
    if x = 0 then [(0, 1, [n + 1], [n + 1])] else
    (if x = 1 then [(1, n, [], V ++ U ++ [n])] else []) ++
    ((choices V).filter fun (_, y, _) => y ≠ 0 ∧ Joinable x y).map fun (P, y, Q) =>
      (x, y, remains x n ++ P ++ remains y (n + 1), remains y (n + 1) ++ Q ++ U ++ remains x n)

theorem mem_cuts : (x, y, L, R) ∈ cuts n b ↔ Cut n b x y L R := by
  simp only [cuts, mem_flatMap, Prod.exists, mem_choices]
  constructor
  · rintro ⟨U, s, V, rfl, m⟩
    split at m
    · cases mem_singleton.1 m; subst s; exact .zero
    simp only [mem_append, mem_ite_nil_right, mem_singleton, mem_map, mem_filter, Prod.exists,
      mem_choices, decide_eq_true_eq] at m
    rcases m with ⟨rfl, ⟨⟩⟩ | ⟨P, _, Q, ⟨rfl, hy, ok⟩, ⟨⟩⟩
    · exact .loop
    · exact .two ‹_› hy ok
  · intro cut
    cases cut with
    | zero => exact ⟨_, _, _, rfl, by simp⟩
    | loop => exact ⟨_, _, _, rfl, by simp⟩
    | @two _ _ _ P Q hx hy ok =>
      refine ⟨_, _, _, rfl, ?_⟩
      rw [if_neg hx]
      exact mem_append_right _ (mem_map.2
        ⟨(P, y, Q), mem_filter.2 ⟨mem_choices.2 rfl, decide_eq_true ⟨hy, ok⟩⟩, rfl⟩)

def splitsAt (n : Nat) (b : Boundary) (rest : Region) : List Child :=
  match cuts n b with
  | [] => []  -- The divisions may be very many.
  | all =>
    let ways := divisions [] rest
    all.flatMap fun (x, y, L, R) => ways.map fun (ins, outs) => parted n x y L R ins outs

theorem mem_splitsAt : c ∈ splitsAt n b rest ↔ ∃ x y L R, Cut n b x y L R ∧
    ∃ ins outs, (ins, outs) ∈ divisions [] rest ∧ parted n x y L R ins outs = c := by
  simp only [← mem_cuts, splitsAt]
  split <;> simp [*]

def joinsAt (n : Nat) (a b : Boundary) (rest : Region) : List Child :=
  (choices a).flatMap fun (U, x, V) =>
  ((choices b).filter fun (_, y, _) => Joinable x y).map fun (P, y, Q) =>
    joined n x y (V ++ U) (Q ++ P) rest

theorem mem_joinsAt : c ∈ joinsAt n a b rest ↔ ∃ U x V, a = U ++ x :: V ∧
    ∃ P y Q, (b = P ++ y :: Q ∧ Joinable x y) ∧ joined n x y (V ++ U) (Q ++ P) rest = c := by
  simp only [joinsAt, mem_flatMap, mem_map, mem_filter, Prod.exists, mem_choices, decide_eq_true_eq]

/-- Like `choices`, but only of the first of equal boundaries, and of none in `seen`. -/
def firsts (seen : Region) : Region → List (Region × Boundary × Region)
  | [] => []
  | b :: t =>
    if b ∈ seen then (firsts seen t).map fun (u, c, v) => (b :: u, c, v)
    else ([], b, t) :: (firsts (b :: seen) t).map fun (u, c, v) => (b :: u, c, v)

theorem mem_firsts : (u, b, v) ∈ firsts seen l ↔ l = u ++ b :: v ∧ b ∉ u ∧ b ∉ seen := by
  induction l generalizing u seen with
  | nil => simp [firsts]
  | cons a t ih => unfold firsts; split <;> cases u <;> simp [Prod.exists] <;> grind

def regionMoves (n : Nat) (r : Region) : List Child :=
  (firsts [] r).flatMap fun (before, a, after) =>
    splitsAt n a (before ++ after) ++
    (firsts before after).flatMap fun (between, b, later) =>
      joinsAt n a b (before ++ (between ++ later))

theorem mem_regionMoves : c ∈ regionMoves n r ↔ ∃ before a after,
    (r = before ++ a :: after ∧ a ∉ before) ∧ (c ∈ splitsAt n a (before ++ after) ∨
      ∃ between b later, (after = between ++ b :: later ∧ b ∉ between ∧ b ∉ before) ∧
        c ∈ joinsAt n a b (before ++ (between ++ later))) := by
  simp only [regionMoves, mem_flatMap, mem_append, Prod.exists, mem_firsts, not_mem_nil,
    not_false_eq_true, and_true]

theorem perm_two {a b : α} : u ++ a :: (v ++ b :: w) ~ a :: b :: (u ++ (v ++ w)) :=
  perm_middle.trans (.cons a ((perm_middle.append_left u).trans perm_middle))

theorem table_of_regionMoves (m : c ∈ regionMoves n r) : Table n r c := by
  obtain ⟨_, a, _, ⟨rfl, -⟩, split | ⟨_, b, _, ⟨rfl, -⟩, join⟩⟩ := mem_regionMoves.1 m
  · obtain ⟨_, _, _, _, cut, _, _, way, rfl⟩ := mem_splitsAt.1 split
    exact .split (perm_middle.trans ((perm_of_mem_divisions way).cons a)) cut
  · obtain ⟨_, _, _, rfl, _, _, _, ⟨rfl, ok⟩, rfl⟩ := mem_joinsAt.1 join
    exact .join perm_two ok

theorem first_occurrence {l : Region} (p : l ~ b :: rest) :
    ∃ u v, l = u ++ b :: v ∧ b ∉ u ∧ rest ~ u ++ v := by
  obtain ⟨u, v, rfl, first⟩ := eq_append_cons_of_mem (p.mem_iff.2 mem_cons_self)
  exact ⟨u, v, rfl, first, (p.symm.trans perm_middle).cons_inv⟩

/-- Of two boundaries, one is met before the other. -/
theorem first_two {l : Region} (p : l ~ a :: b :: rest) : ∃ u v w c d,
    (c = a ∧ d = b ∨ c = b ∧ d = a) ∧
    l = u ++ c :: (v ++ d :: w) ∧ c ∉ u ∧ d ∉ v ∧ d ∉ u ∧ rest ~ u ++ (v ++ w) := by
  obtain ⟨u, t, rfl, first, q⟩ := first_occurrence p
  by_cases early : b ∈ u
  · obtain ⟨u, v, rfl, _⟩ := eq_append_cons_of_mem early
    refine ⟨u, v, t, b, a, by simp, by simp, ‹_›, by grind, by grind, ?_⟩
    exact (q.trans (by simp)).cons_inv
  · obtain ⟨v, w, rfl, _⟩ := eq_append_cons_of_mem (a := b) (xs := t)
      (by simpa [early] using q.mem_iff.1 mem_cons_self)
    exact ⟨u, v, w, a, b, by simp, rfl, first, ‹_›, early,
      (p.symm.trans perm_two).cons_inv.cons_inv⟩

theorem regionMoves_complete (t : Table n r c) (spare : Spare n [r]) :
    ∃ d ∈ regionMoves n r, c.Same n d := by
  cases t with
  | join p ok =>
    obtain ⟨u, v, w, c, d, which, e, hc, hv, hu, order⟩ := first_two p
    have listed {m} (h : m ∈ joinsAt n c d (u ++ (v ++ w))) : m ∈ regionMoves n r :=
      mem_regionMoves.2 ⟨_, _, _, ⟨e, hc⟩, .inr ⟨_, _, _, ⟨rfl, hv, hu⟩, h⟩⟩
    rcases which with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩
    · exact ⟨_, listed (mem_joinsAt.2 ⟨_, _, _, rfl, _, _, _, ⟨rfl, ok⟩, rfl⟩),
        .of_swaps (.of_order (order.cons _))⟩
    · exact ⟨_, listed (mem_joinsAt.2 ⟨_, _, _, rfl, _, _, _, ⟨rfl, by omega⟩, rfl⟩),
        (joined_backwards p spare).trans (.of_swaps (.of_order (order.cons _)))⟩
  | split p cut =>
    obtain ⟨u, v, e, first, q⟩ := first_occurrence p
    obtain ⟨i, o, way, hi, ho⟩ := divisions_complete (out := []) q.symm (by simp)
    exact ⟨_, mem_regionMoves.2 ⟨_, _, _, ⟨e, first⟩,
      .inl (mem_splitsAt.2 ⟨_, _, _, _, cut, i, o, way, rfl⟩)⟩,
      .of_swaps ((Swaps.of_order (hi.cons _)).cons (.of_order (ho.cons _)))⟩

/-- The whole position after a move of one region. -/
def Child.among (c : Child) (X : Position) : Child :=
  { c with result := eraseShared c.y (eraseShared c.x (glue c.result X)) }

theorem Child.among_eq (c : Child) : c.among X = ⟨c.x, c.y, c.beside X⟩ := by
  simp only [among, eraseShared_eq, glue_eq]; rfl

theorem above_nameBound (p : Position) : Above (nameBound p) p := by
  rw [nameBound_eq]; exact above_of_le (by omega) (by omega)

def children (n : Nat) (p : Position) : List Child :=
  (choices p).flatMap fun (left, r, right) =>
    let others := left ++ right
    (regionMoves n r).map (·.among others)

theorem children_complete (spare : Spare n p) : Complete n p (children n p) := by
  simp only [Complete, children, mem_flatMap, mem_map, Prod.exists, mem_choices, Child.among_eq]
  constructor
  · rintro _ ⟨_, _, _, rfl, c, m, rfl⟩
    exact (table_of_regionMoves m).move perm_middle spare
  · intro x y c move
    obtain ⟨r, Y, d, e, o, table, same, rfl, rfl, rfl⟩ := move.in_table spare
    obtain ⟨f, m, same'⟩ := regionMoves_complete table (spare.perm o).1
    obtain ⟨left, right, split, order⟩ := split_of_perm_cons o
    refine ⟨_, ⟨left, r, right, split, f, m, rfl⟩, fun X far => ?_⟩
    have := (same.trans same') (Y ++ X) ((spare.perm o).2.append far)
    simp only [Child.beside, ← eraseAll_append, append_assoc] at this ⊢
    rw [this, ← append_assoc left]
    exact tree_perm
      (eraseEverywhere_perm (eraseEverywhere_perm ((order.append_right X).append_left _)))

end Sprouts
