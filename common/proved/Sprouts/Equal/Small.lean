import Sprouts.Equal.Dead
/-!
# Regions with two or three lives

A move can use any two lives of such a region, and the new spot borders what is left. So all that
matters is how many lives there are, and which of them the surroundings can use.
-/
namespace Sprouts
open List

/-- As many lives, and the same names among those that are `seen`. -/
def Agree (seen : Nat → Prop) (l l' : List Nat) : Prop :=
  lives l = lives l' ∧ ∀ a, 3 ≤ a → seen a → (a ∈ l ↔ a ∈ l')

theorem Agree.symm (h : Agree seen l l') : Agree seen l' l :=
  ⟨h.1.symm, fun a n s => (h.2 a n s).symm⟩

theorem Agree.erase (h : Agree seen l l') (s : 3 ≤ x → seen x) :
    Agree seen (erase x l) (erase x l') := by
  have := lives_erase x l; have := lives_erase x l'
  simp only [Agree, mem_erase] at *; grind

/-- A life that is seen is answered by itself, and a hidden one by a hidden one. -/
theorem Agree.answer (h : Agree seen l l') (m : x ∈ l) :
    ∃ x' ∈ l', ∀ a, 3 ≤ a → seen a → (a = x ↔ a = x') := by
  by_cases s : 3 ≤ x ∧ seen x
  · exact ⟨x, (h.2 x s.1 s.2).1 m, by simp⟩
  refine Classical.byContradiction fun none => ?_
  obtain ⟨t, p⟩ := perm_cons_of_mem m
  have := lives_le_of_known (a := l') (b := Sprouts.erase x t) fun a k => by
    have : 3 ≤ a ∧ seen a := Classical.byContradiction fun _ => none ⟨a, k, by grind⟩
    have := p.mem_iff.1 ((h.2 a this.1 this.2).2 k)
    grind [mem_erase]
  have := h.1
  rw [lives_perm p, lives_cons] at this
  grind

theorem HalfAt.small (h : HalfAt n pen p x c) (u : Unused n p) (few : lives (corners p) ≤ 3) :
    lives (corners c) + 1 = lives (corners p) + pen.toNat ∧
    ∀ a, 3 ≤ a → a ≠ n → a ≠ n + 1 → (a ∈ corners c ↔ a ∈ corners p ∧ a ≠ x) := by
  obtain ⟨kept, lost, s, z, t⟩ := h.conserves u
  rw [lives_perm s, lives_cons] at few ⊢
  obtain rfl : lost = [] := by
    by_cases x = 0
    · rw [erase_eq_self (by omega)] at few
      exact (append_eq_nil_iff.1 (eq_nil_of_lives (l := kept ++ lost) (by grind))).2
    · exact z ‹_›
  simp only [Unused, s.mem_iff, t.mem_iff, append_nil] at u ⊢
  rw [lives_perm t, lives_born u.1 (by grind [mem_erase]) (by grind [mem_erase])]
  exact ⟨rfl, by grind [→ mem_born, mem_erase]⟩

theorem Agree.half (h : Agree seen (corners p) (corners q)) (few : lives (corners p) ≤ 3)
    (s : HalfAt n pen p x c) (t : HalfAt n pen q x' d) (u : Unused n p) (v : Unused n q)
    (hidden : ¬ seen n ∧ ¬ seen (n + 1)) (same : ∀ a, 3 ≤ a → seen a → (a = x ↔ a = x')) :
    Agree seen (corners c) (corners d) := by
  have := s.small u few
  have := t.small v (h.1 ▸ few)
  unfold Agree at *; grind

theorem Stroke.exists_at (m : x ∈ r.flatten) (z : pen = true → x ≠ 0) :
    ∃ rs, Stroke n pen r x rs := by
  obtain ⟨b, k, j⟩ := mem_flatten.1 m
  obtain ⟨P, Q, rfl⟩ := append_of_mem j
  cases pen
  · exact have ⟨_, p⟩ := perm_cons_of_mem k; ⟨_, .start p⟩
  · cases k with
    | head bs => exact ⟨_, .split (ins := []) (z rfl) .rfl⟩
    | tail w k => exact have ⟨_, p⟩ := perm_cons_of_mem k; ⟨_, .join p⟩

/-- Every life of `Y` is also in the region `r`. -/
def Covers (r : Region) (Y : Position) : Prop := ∀ a ∈ corners Y, 3 ≤ a ∧ a ∈ r.flatten

/-- A small region, or what a move leaves of one. -/
def Tight (G : Position) : Prop :=
  ∃ r Y, G ~ r :: Y ∧ Covers r Y ∧ lives (corners G) ≤ if Y = [] then 3 else 2

theorem Tight.few (h : Tight G) : lives (corners G) ≤ 3 := by grind [Tight]

theorem Tight.erase (h : Tight G) : Tight (eraseEverywhere x G) := by
  obtain ⟨r, Y, o, covers, few⟩ := h
  refine ⟨_, eraseEverywhere x Y, eraseEverywhere_perm o, ?_, ?_⟩
  · simp only [Covers, corners_eraseEverywhere, erase_flatten, mem_erase] at *; grind
  · have : eraseEverywhere x Y = [] ↔ Y = [] := map_eq_nil_iff
    simpa only [this, corners_eraseEverywhere] using Nat.le_trans lives_erase_le few

theorem two_lives (name : 3 ≤ z) (hz : z ∈ l) (ht : t ∈ l) (ne : t ≠ z) : 2 ≤ lives l := by
  have := lives_erase z l
  have := mt (eq_nil_of_lives (l := erase z l)) (ne_nil_of_mem (mem_erase.2 ⟨ht, .inr ne⟩))
  grind

/-- Two lives, of which one is in every region that has the other. -/
theorem Tight.of_hub (name : 3 ≤ z) (m : z ∈ corners G) (few : lives (corners G) ≤ 2)
    (hub : ∀ r ∈ G, ∀ t ∈ r.flatten, t ≠ z → z ∈ r.flatten) : Tight G := by
  by_cases other : ∃ t ∈ corners G, t ≠ z
  · obtain ⟨t, k, ne⟩ := other
    obtain ⟨r, k, j⟩ := mem_corners.1 k
    obtain ⟨Y, o⟩ := perm_cons_of_mem k
    refine ⟨r, Y, o, fun a i => ?_, by grind⟩
    obtain ⟨rest, p⟩ := perm_cons_of_mem i
    have := two_lives name (hub r k t j ne) j ne
    have : lives (a :: r.flatten) ≤ lives (corners G) := by
      rw [lives_perm (b := rest ++ a :: r.flatten) (a := corners G) ((corners_perm o).trans ?_)]
      · exact lives_le_append
      · exact perm_iff_count.2 fun c => by simp [p.count_eq, count_cons]; omega
    simp only [lives] at this; grind
  · obtain ⟨r, k, j⟩ := mem_corners.1 m
    obtain ⟨Y, o⟩ := perm_cons_of_mem k
    refine ⟨r, Y, o, fun a i => ?_, by grind⟩
    have : a ∈ corners G := (corners_perm o).mem_iff.2 (by simp [i])
    grind

theorem Tight.move (h : Tight G) (m : Move n G x y c) (s : Spare n G) : Tight c := by
  have fewer := (m.step s).lives_lt
  have three := h.few
  have ne : n + 2 ≠ y := by have := m.touched s; grind [Spare]
  obtain ⟨r, X, r₁, rs, o, -, finish, e⟩ := m
  have new : rs ≠ [] ∧ ∀ r ∈ rs, n + 2 ∈ r.flatten := by
    generalize r₁.map (Sprouts.erase x) = r₂ at finish
    cases finish <;> simp
  have present : n + 2 ∈ corners c := by
    obtain ⟨r, rs, rfl⟩ := exists_cons_of_ne_nil new.1
    simp only [e, cons_append, eraseEverywhere_cons, corners_cons, erase_flatten, mem_append,
      mem_erase]
    exact .inl ⟨new.2 r mem_cons_self, .inr ne⟩
  have name : 3 ≤ n + 2 := by have := s.1; omega
  refine .of_hub name present (by omega) fun r' k t j other => ?_
  have := two_lives name present (mem_corners.2 ⟨r', k, j⟩) other
  obtain ⟨_, Y, p, -, few⟩ := h
  obtain rfl : Y = [] := by grind
  obtain rfl : X = [] := by simpa using (o.symm.trans p).length_eq
  rw [e, eraseEverywhere_nil, append_nil] at k
  obtain ⟨r, made, rfl⟩ := mem_map.1 k
  rw [erase_flatten]
  exact mem_erase.2 ⟨new.2 r made, .inr ne⟩

theorem Tight.answer (tight : Tight H) (h : Agree (· ∈ corners X) (corners G) (corners H))
    (m : Move n G x y c) (g : Spare n G) (s : Spare n H) (far : Spare n X) : ∃ x' y' d,
    Move n H x' y' d ∧ Agree (· ∈ corners X) (corners c) (corners d) ∧
      eraseAll [x, y] X = eraseAll [x', y'] X := by
  have few := tight.few
  obtain ⟨r, Y, o, covers, -⟩ := tight
  obtain ⟨G₁, start, finish⟩ := move_iff.1 m
  obtain ⟨x', hx, sameX⟩ := h.answer start.touched
  have inH a : a ∈ corners H ↔ a ∈ r.flatten := by
    rw [(corners_perm o).mem_iff, corners_cons, mem_append]; have := covers a; grind
  obtain ⟨rs, stroke⟩ := Stroke.exists_at (n := n) (pen := false) ((inH _).1 hx) (by simp)
  obtain ⟨r₁, rfl⟩ : ∃ r₁, rs = [r₁] := by cases stroke; exact ⟨_, rfl⟩
  have start' : HalfAt n false H x' _ := ⟨r, Y, _, o, stroke, rfl⟩
  have h₁ := h.half (h.1 ▸ few) start start' g.unused s.unused (by grind [Spare]) sameX
  obtain ⟨y', hy, sameY⟩ := h₁.answer finish.touched
  have two := (start'.small s.unused few).1
  have alone := HalfAt.small (p := [r]) (pen := false) ⟨r, [], _, Perm.rfl, stroke, rfl⟩
    (s.perm o).1.unused (by
      rw [lives_perm (corners_perm o), corners_cons, lives_perm perm_append_comm] at few
      simpa using Nat.le_trans lives_le_append few)
  have near : y' ∈ (r₁.map (Sprouts.erase x')).flatten := by
    have := alone.2 y'; have := covers y'; have := (s.perm o).2.2 y'
    simp only [corners_eraseEverywhere, corners_append, corners_cons, corners_nil, append_nil,
      erase_flatten, mem_erase, mem_append] at *
    grind
  obtain ⟨rs, stroke'⟩ := Stroke.exists_at (n := n + 1) (pen := true) near (by
    rintro - rfl
    obtain ⟨_, p⟩ := perm_cons_of_mem hy
    simp only [lives_perm p, lives] at two; grind)
  have finish' : HalfAt (n + 1) true (eraseEverywhere x' ([r₁] ++ Y)) y' _ :=
    ⟨_, _, rs, rfl, stroke', rfl⟩
  refine ⟨x', y', _, move_iff.2 ⟨_, start', finish'⟩, h₁.half (by rw [h₁.1]; grind) finish finish'
    (g.next start) (s.next start') (by grind [Spare]) sameY, ?_⟩
  simp only [eraseAll_cons, eraseAll_nil, eraseEverywhere, map_map, Function.comp_def]
  refine boundaries_congr fun b sub => ?_
  simp only [Sprouts.erase, filter_filter]
  exact filter_congr fun a k => by have := sameX a; have := sameY a; have := sub a k; grind

theorem Tight.tree_eq (g : Tight G) (h : Tight H)
    (agree : Agree (· ∈ corners X) (corners G) (corners H)) : tree (G ++ X) = tree (H ++ X) := by
  generalize size : lives (corners G) + lives (corners X) = k
  induction k using Nat.strongRecOn generalizing G H X with | _ k ih
  have forth {G H} (g : Tight G) (h : Tight H)
      (agree : Agree (· ∈ corners X) (corners G) (corners H))
      (size : lives (corners G) + lives (corners X) = k) j (child : IsChild j (tree (G ++ X))) :
      IsChild j (tree (H ++ X)) := by
    obtain ⟨n, hg, hh, hx⟩ : ∃ n, fresh G ≤ n ∧ fresh H ≤ n ∧ fresh X ≤ n :=
      ⟨fresh G + fresh H + fresh X, by omega⟩
    have ⟨sg, sh, sx⟩ := And.intro (spare_of_le hg) (And.intro (spare_of_le hh) (spare_of_le hx))
    obtain ⟨x, y, c, ⟨m, e⟩ | ⟨m, e⟩⟩ := exists_move_beside child sg sx
    · obtain ⟨x', y', d, m', agree, same⟩ := h.answer agree m sg sh sx
      have := (m.step sg).lives_lt
      have := lives_eraseAll_le (E := [x, y]) (p := X)
      refine (m'.isChild_left sh sx).of_eq (.trans ?_ e)
      rw [← same]
      exact .symm <| ih _ (by omega) (g.move m sg) (h.move m' sh)
        ⟨agree.1, fun a name k => agree.2 a name (by simp_all)⟩ rfl
    · have := (m.step sx).lives_lt
      have := lives_eraseAll_le (E := [x, y]) (p := G)
      have wide : Agree (fun a => a ∈ corners X ∨ (n ≤ a ∧ a ≤ n + 2)) (corners G) (corners H) :=
        ⟨agree.1, fun a => by have := agree.2 a; have := sg.2 a; have := sh.2 a; grind⟩
      have ends := m.touched sx
      have wide := (wide.erase (x := x) (by grind)).erase (x := y) (by grind)
      refine (m.isChild_right sh sx).of_eq (.trans (.symm ?_) e)
      refine ih _ (by omega) (G := eraseAll [x, y] G) g.erase.erase h.erase.erase ?_ rfl
      simp only [eraseAll_cons, eraseAll_nil, corners_eraseEverywhere]
      exact ⟨wide.1, fun a name k => wide.2 a name (by have := m.mem sx a k; grind)⟩
  exact same_children (forth g h agree size) (forth h g agree.symm (agree.1 ▸ size))

theorem Swaps.of_small {r r' : Region} (few : lives r.flatten ≤ 3)
    (agree : Agree (fun _ => True) r.flatten r'.flatten) : Swaps [r] [r'] := by
  have tight {r : Region} (few : lives r.flatten ≤ 3) : Tight [r] :=
    ⟨r, [], .rfl, by simp [Covers], by simpa using few⟩
  refine .of_closed (fun G H => Tight G ∧ Tight H ∧ Agree (fun _ => True) (corners G) (corners H))
    (fun x _ _ ⟨g, h, a⟩ => ⟨g.erase, h.erase, by simpa using a.erase (x := x) (by simp)⟩)
    (fun _ _ _ ⟨g, h, a⟩ => g.tree_eq h ⟨a.1, fun x name _ => a.2 x name trivial⟩)
    ⟨tight few, tight (agree.1 ▸ few), by simpa using agree⟩

end Sprouts
