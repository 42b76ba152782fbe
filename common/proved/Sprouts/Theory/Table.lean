import Sprouts.Theory.Moves
import Sprouts.Equal.Spelling
/-! The table of moves in the manual gives the same moves as the two half moves of the rules. -/
namespace Sprouts
open List

/-- A move's two ends, and the regions that it leaves. -/
structure Child where
  x : Nat
  y : Nat
  result : Position

/-- Two corners are not those of one spot with one life. -/
abbrev Joinable (x y : Nat) : Prop := x < 3 ∨ y ≠ x

/-- A curve from `x` to `y` within a boundary, and the corners on its two sides. -/
inductive Cut (n : Nat) : Boundary → (x y : Nat) → Boundary → Boundary → Prop
  | zero : Cut n (U ++ 0 :: V) 0 1 [n + 1] [n + 1]
  | loop : Cut n (U ++ 1 :: V) 1 n [] (V ++ U ++ [n])
  | two : x ≠ 0 → y ≠ 0 → Joinable x y → Cut n (U ++ x :: (P ++ y :: Q)) x y
      (remains x n ++ P ++ remains y (n + 1)) (remains y (n + 1) ++ Q ++ U ++ remains x n)

def joined (n x y : Nat) (one other : Boundary) (rest : Region) : Child :=
  ⟨x, y, [(walk x n one ++ (n + 2) :: walk y (n + 1) other ++ [n + 2]) :: rest]⟩

def parted (n x y : Nat) (L R : Boundary) (ins outs : Region) : Child :=
  ⟨x, y, [(L ++ [n + 2]) :: ins, (R ++ [n + 2]) :: outs]⟩

/-- The moves of a region, before their ends are erased. -/
inductive Table (n : Nat) (r : Region) : Child → Prop
  | join : r ~ (U ++ x :: V) :: (P ++ y :: Q) :: rest → Joinable x y →
      Table n r (joined n x y (V ++ U) (Q ++ P) rest)
  | split : r ~ b :: (ins ++ outs) → Cut n b x y L R → Table n r (parted n x y L R ins outs)

/-- The whole position after such a move, with the other regions `X`. -/
def Child.beside (c : Child) (X : Position) : Position := eraseAll [c.x, c.y] (c.result ++ X)

theorem erase_new (h : x ≠ z) : erase x (z :: l) = z :: erase x l := by simp [erase_cons, h.symm]

theorem Stroke.erase (s : Stroke n true r y rs) (ok : Joinable x y) (a : x ≠ n) (b : x ≠ n + 1) :
    Stroke n true (r.map (erase x)) y (eraseEverywhere x rs) := by
  have keep {l} : Sprouts.erase x (y :: l) = y :: Sprouts.erase x l := by rw [erase_cons, if_pos ok]
  cases s with
  | @join _ _ _ _ _ w p =>
    have := p.map (Sprouts.erase x)
    simp only [map_cons, erase_append, keep] at this
    simpa [erase_walk a, erase_new b] using Stroke.join (n := n) (w := Sprouts.erase x w) this
  | @split _ _ _ _ P Q z p =>
    have := p.map (Sprouts.erase x)
    simp only [map_append] at this
    simpa [erase_remains a, erase_new b, keep] using
      Stroke.split (n := n) (P := Sprouts.erase x P) (Q := Sprouts.erase x Q) z this

theorem erase_eq_middle (h : erase x b = P ++ y :: Q) :
    ∃ P' Q', b = P' ++ y :: Q' ∧ erase x P' = P ∧ erase x Q' = Q ∧ Joinable x y := by
  obtain ⟨u, v, rfl, rfl, tail⟩ := filter_eq_append_iff.1 h
  obtain ⟨gone, w, rfl, dead, ok, rfl⟩ := filter_eq_cons_iff.1 tail
  exact ⟨u ++ gone, w, by simp, by simp [erase, filter_eq_nil_iff.2 dead], rfl, by simpa using ok⟩

theorem Stroke.of_erase {r : Region} (s : Stroke n true (r.map (Sprouts.erase x)) y rs')
    (a : x ≠ n) (b : x ≠ n + 1) :
    ∃ rs, Stroke n true r y rs ∧ Joinable x y ∧ rs' = eraseEverywhere x rs := by
  generalize e : r.map (Sprouts.erase x) = r' at s
  cases s with
  | join p =>
    obtain ⟨w, bs, rfl, rfl, rfl⟩ := map_eq_cons_iff.1 e
    obtain ⟨_, rest, q, hb, rfl⟩ := map_perm_cons p
    obtain ⟨P, Q, rfl, rfl, rfl, ok⟩ := erase_eq_middle hb
    exact ⟨_, .join q, ok, by simp [erase_walk a, erase_new b]⟩
  | split z p =>
    obtain ⟨w, bs, rfl, hw, rfl⟩ := map_eq_cons_iff.1 e
    obtain ⟨ins, outs, q, rfl, rfl⟩ := map_perm_append p
    obtain ⟨P, Q, rfl, rfl, rfl, ok⟩ := erase_eq_middle hw
    exact ⟨_, .split z q, ok, by simp [erase_remains a, erase_new b]⟩

theorem Table.strokes (t : Table n r c) (name : 3 ≤ n) :
    ∃ r₁, Stroke n false r c.x [r₁] ∧ Stroke (n + 1) true r₁ c.y c.result ∧ Joinable c.x c.y := by
  cases t with
  | join p ok => exact ⟨_, .start p, .join .rfl, ok⟩
  | @split _ _ _ x _ _ _ p cut =>
    cases cut with
    | zero =>
      exact ⟨_, .start p, .split (P := []) (Q := []) (y := 1) (by omega) .rfl,
        .inl (by simp [parted])⟩
    | @loop U V =>
      refine ⟨_, .start p, ?_, .inl (by simp [parted])⟩
      simpa [parted, walk, remains, show n ≠ 1 by omega] using
        Stroke.split (n := n + 1) (P := []) (Q := V ++ U ++ [n]) (y := n) (by omega) .rfl
    | @two _ _ U P Q hx hy ok =>
      refine ⟨_, .start p, ?_, ok⟩
      simpa [parted, walk, hx] using Stroke.split (n := n + 1) (P := remains x n ++ P)
        (Q := Q ++ U ++ remains x n) hy .rfl

theorem Stroke.old (s : Stroke n false r x rs) (spare : Spare n [r]) : x ≠ n + 1 ∧ x ≠ n + 2 := by
  have := spare.2 x (HalfAt.touched (pen := false) ⟨r, [], rs, Perm.rfl, s, rfl⟩)
  omega

/-- Every line of the table is a move. -/
theorem Table.move (t : Table n r c) (o : p ~ r :: X) (spare : Spare n p) :
    Move n p c.x c.y (c.beside X) := by
  obtain ⟨r₁, s, t, ok⟩ := t.strokes spare.1
  have old := s.old (spare.perm o).1
  exact ⟨r, X, r₁, _, o, s, t.erase ok old.1 old.2, by simp [Child.beside]⟩

/-- Two moves leave the same tree in all surroundings. -/
def Child.Same (n : Nat) (c d : Child) : Prop :=
  ∀ X, Spare n X → tree (c.beside X) = tree (d.beside X)

theorem Child.Same.refl : Child.Same n c c := fun _ _ => rfl
theorem Child.Same.trans (a : Child.Same n c d) (b : Child.Same n d e) : Child.Same n c e :=
  fun X h => (a X h).trans (b X h)

theorem Child.Same.of_swaps {x y : Nat} (h : Swaps G H) :
    Child.Same n ⟨x, y, G⟩ ⟨x, y, H⟩ := fun X _ => by
  simp only [Child.beside, eraseAll_append]; exact h _ _

/-- Exchanges the names that the two ends of a curve get. -/
def exchange (n a : Nat) : Nat := if a = n then n + 1 else if a = n + 1 then n else a

theorem exchange_plain (name : 3 ≤ n) (a : Nat) :
    (a < 3 → exchange n a = a) ∧ (3 ≤ a → 2 ≤ exchange n a) := by grind [exchange]

theorem Spare.exchange (h : Spare n p) : rename (exchange n) p = p :=
  rename_eq_self (by grind [Spare, Sprouts.exchange])

/-- A curve may be drawn from its other end. -/
theorem Child.Same.backwards {x y : Nat} (ends : Spare n [[[x, y]]]) :
    Child.Same n ⟨x, y, G⟩ ⟨y, x, rename (exchange n) G⟩ := fun X spare => by
  have old : exchange n x = x ∧ exchange n y = y := by simpa using ends.exchange
  have := spare.1
  rw [← tree_rename (f := exchange n) (.of_injective (by grind [exchange]) (by grind [exchange]))]
  simp only [Child.beside, eraseAll_cons, eraseAll_nil]
  rw [rename_eraseEverywhere (y := y) (by grind [exchange]),
    rename_eraseEverywhere (y := x) (by grind [exchange]), rename_append, spare.exchange,
    eraseEverywhere_comm]

theorem Spare.of_subset (h : Spare n p) (sub : ∀ a ∈ corners q, a ∈ corners p) : Spare n q :=
  ⟨h.1, fun a m => h.2 a (sub a m)⟩

theorem exchange_new :
    exchange n n = n + 1 ∧ exchange n (n + 1) = n ∧ exchange n (n + 2) = n + 2 := by
  simp [exchange]

theorem joined_backwards (p : r ~ (U ++ x :: V) :: (P ++ y :: Q) :: rest) (spare : Spare n [r]) :
    (joined n x y (V ++ U) (Q ++ P) rest).Same n (joined n y x (Q ++ P) (V ++ U) rest) := by
  have m a := p.flatten.mem_iff (a := a)
  have old := (spare.of_subset (q := [[x, y] :: U :: V :: P :: Q :: rest])
    (by simp [m, -mem_flatten]; grind)).exchange
  simp only [rename_cons, map_cons, cons.injEq] at old
  refine (Child.Same.backwards (spare.of_subset (by simp [m, -mem_flatten]))).trans (.of_swaps ?_)
  simp only [rename_cons, map_cons, map_append,
    map_walk (exchange_plain spare.1), old, exchange_new]
  exact .of_turned (back := false) (.cons ⟨walk x (n + 1) (V ++ U) ++ [n + 2],
    walk y n (Q ++ P) ++ [n + 2], by simp [mirror]⟩ (.refl Turned.refl _))

theorem parted_backwards (p : r ~ (U ++ y :: (P ++ x :: V)) :: (ins ++ outs))
    (spare : Spare n [r]) :
    (parted n x y (remains x n ++ V ++ U ++ remains y (n + 1))
      (remains y (n + 1) ++ P ++ remains x n) ins outs).Same n
    (parted n y x (remains y n ++ P ++ remains x (n + 1))
      (remains x (n + 1) ++ V ++ U ++ remains y n) outs ins) := by
  have m a := p.flatten.mem_iff (a := a)
  have old := (spare.of_subset (q := [[[x, y], U, V, P], ins, outs])
    (by simp [m, -mem_flatten]; grind)).exchange
  simp only [rename_cons, map_cons, cons.injEq] at old
  refine (Child.Same.backwards (spare.of_subset (by simp [m, -mem_flatten]))).trans (.of_swaps ?_)
  simp only [rename_cons, map_cons, map_append,
    map_remains (exchange_plain spare.1), old, exchange_new]
  exact .of_perm (.swap ..)

theorem remains_eq_middle (h : remains x n = P ++ y :: Q) : x = 1 ∧ y = n ∧ P = [] ∧ Q = [] := by
  unfold remains at h; split at h <;> cases P <;> simp_all

/-- A curve that ends on the boundary where it starts is in the table, from one end or the other. -/
theorem Table.of_split (p : r ~ (U ++ x :: V) :: (ins ++ outs)) (spare : Spare n [r])
    (e : walk x n (V ++ U) = P ++ y :: Q) (hy : y ≠ 0) (ok : Joinable x y) : ∃ c, Table n r c ∧
    (parted n x y (P ++ remains y (n + 1)) (remains y (n + 1) ++ Q) ins outs).Same n c := by
  have name := spare.1
  have gone : remains n (n + 1) = [] := if_neg (by omega)
  have p' := p.trans (perm_append_comm.cons _)
  unfold walk at e; split at e
  · obtain ⟨rfl, rfl, rfl⟩ : y = 1 ∧ P = [] ∧ Q = [] := by cases P <;> simp_all
    subst x
    exact ⟨_, .split p .zero, .refl⟩
  rename_i hx
  rcases append_eq_middle e with ⟨_, front, rfl⟩ | ⟨_, last, rfl⟩
  rcases append_eq_middle front with ⟨_, first, rfl⟩ | ⟨_, run, rfl⟩
  · obtain ⟨rfl, rfl, rfl, rfl⟩ := remains_eq_middle first
    exact ⟨_, .split p .loop, by rw [gone]; exact .refl⟩
  · rcases append_eq_middle run with ⟨_, rfl, rfl⟩ | ⟨_, rfl, rfl⟩
    · exact ⟨_, .split p (.two hx hy ok), by simpa only [append_assoc] using .refl⟩
    · simp only [append_assoc, cons_append] at p p'
      exact ⟨_, .split p' (.two hy hx (by omega)), by
        simpa only [append_assoc] using parted_backwards p spare⟩
  · obtain ⟨rfl, rfl, rfl, rfl⟩ := remains_eq_middle last
    refine ⟨_, .split p' .loop, fun X _ => tree_perm ?_⟩
    have dies {l} : erase y (y :: l) = erase y l := by rw [erase_cons, if_neg (by omega)]
    have stays {l} : erase 1 l = l := erase_eq_self (by omega)
    rw [gone]
    simpa [Child.beside, parted, remains, stays, dies] using .swap ..

/-- Every move is in the table, up to the end at which its curve starts. -/
theorem Move.in_table (m : Move n p x y c) (spare : Spare n p) : ∃ (r X : _) (d e : Child),
    p ~ r :: X ∧ Table n r e ∧ d.Same n e ∧ x = d.x ∧ y = d.y ∧ c = d.beside X := by
  obtain ⟨r, X, r₁, _, o, s, finish, rfl⟩ := m
  have own := (spare.perm o).1
  obtain ⟨rs, t, ok, rfl⟩ := finish.of_erase (s.old own).1 (s.old own).2
  clear finish
  suffices ∃ e, Table n r e ∧ Child.Same n ⟨x, y, rs⟩ e from
    have ⟨e, t, same⟩ := this
    ⟨r, X, _, e, o, t, same, rfl, rfl, by simp [Child.beside]⟩
  cases s with | @start _ U _ V _ p =>
  generalize e : walk x n (V ++ U) = w at t
  cases t with
  | join q => exact ⟨_, .join (p.trans (q.cons _)) ok, e ▸ .refl⟩
  | split z q => exact Table.of_split (p.trans (q.cons _)) own e z ok

end Sprouts
