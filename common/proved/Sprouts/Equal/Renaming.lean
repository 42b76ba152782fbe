import Sprouts.Game.Alike
/-! The names of spots do not matter, and a name that is met once is a `2`. -/
namespace Sprouts
open List

/-- `f` keeps `0`, `1` and `2`, merges no names, and makes a `2` only of a name that is met once. -/
def Faithful (f : Nat → Nat) (l : List Nat) : Prop :=
  (∀ a, (a < 3 → f a = a) ∧ (3 ≤ a → 2 ≤ f a)) ∧
  ∀ a ∈ l, 3 ≤ a → (f a = 2 → count a l ≤ 1) ∧ ∀ b ∈ l, 3 ≤ f a → f b = f a → b = a

theorem Faithful.of_injective (plain : ∀ a, a < 3 ∨ f a < 3 → f a = a)
    (inj : ∀ a ∈ l, ∀ b ∈ l, f b = f a → b = a) : Faithful f l :=
  ⟨fun a => by grind, fun a _ _ => by grind⟩

section
variable {f : Nat → Nat} (plain : ∀ a, (a < 3 → f a = a) ∧ (3 ≤ a → 2 ≤ f a))
include plain

theorem map_remains : (remains x n).map f = remains (f x) (f n) := by grind [remains]

theorem map_walk : (walk x n run).map f = walk (f x) (f n) (run.map f) := by
  have : f x = 0 ↔ x = 0 := by grind
  have one : f 1 = 1 := by grind
  simp only [walk, this]
  split <;> simp [one, map_remains plain]

theorem Stroke.rename (next : f (n + 1) = f n + 1) (h : Stroke n pen r x rs) :
    Stroke (f n) pen (r.map (·.map f)) (f x) (rename f rs) := by
  cases h with
  | start p =>
    have := p.map (·.map f)
    simp only [map_cons, map_append] at this
    simpa [map_walk plain] using Stroke.start (n := f n) this
  | @join _ _ _ _ _ w p =>
    have := p.map (·.map f)
    simp only [map_cons, map_append] at this
    simpa [map_walk plain, next] using Stroke.join (n := f n) (w := w.map f) this
  | @split _ _ _ _ P Q z p =>
    have := p.map (·.map f)
    simp only [map_append] at this
    simpa [map_remains plain, next] using
      Stroke.split (n := f n) (y := f x) (P := P.map f) (Q := Q.map f) (by grind) this

theorem Stroke.of_rename (next : f (n + 1) = f n + 1) {r : Region}
    (h : Stroke (f n) pen (r.map (·.map f)) y rs') :
    ∃ x rs, Stroke n pen r x rs ∧ y = f x ∧ rs' = Sprouts.rename f rs := by
  generalize e : r.map (·.map f) = r' at h
  cases h with
  | start p =>
    obtain ⟨b, rest, q, hb, rfl⟩ := map_perm_cons (e ▸ p)
    obtain ⟨P, x, Q, rfl, rfl, rfl, rfl⟩ := map_eq_middle hb
    exact ⟨x, _, .start q, rfl, by simp [map_walk plain]⟩
  | join p =>
    obtain ⟨w, bs, rfl, rfl, rfl⟩ := map_eq_cons_iff.1 e
    obtain ⟨b, rest, q, hb, rfl⟩ := map_perm_cons p
    obtain ⟨P, x, Q, rfl, rfl, rfl, rfl⟩ := map_eq_middle hb
    exact ⟨x, _, .join q, rfl, by simp [map_walk plain, next]⟩
  | split z p =>
    obtain ⟨w, bs, rfl, hw, rfl⟩ := map_eq_cons_iff.1 e
    obtain ⟨ins, outs, q, rfl, rfl⟩ := map_perm_append p
    obtain ⟨P, x, Q, rfl, rfl, rfl, rfl⟩ := map_eq_middle hw
    exact ⟨x, _, .split (by grind) q, rfl, by simp [map_remains plain, next]⟩

end

/-- `f`, but with the new names `n`, `n + 1` sent to `m`, `m + 1`. -/
def extend (f : Nat → Nat) (n m a : Nat) : Nat :=
  if a = n then m else if a = n + 1 then m + 1 else f a

theorem rename_extend (u : Unused n p) : rename (extend f n m) p = rename f p :=
  rename_congr (by grind [extend, Unused])

theorem Faithful.extend_plain (h : Faithful f l) (hn : 3 ≤ n) (hm : 3 ≤ m) (a : Nat) :
    (a < 3 → extend f n m a = a) ∧ (3 ≤ a → 2 ≤ extend f n m a) := by
  have := h.1 a
  grind [extend]

/-- After a half move the positions still differ by a renaming. -/
theorem Faithful.after (h : Faithful f (corners p)) (u : Unused n p) (v : Unused m (rename f p))
    (o : p ~ r :: X) (s : Stroke n pen r x rs) :
    rename (extend f n m) (eraseEverywhere x (rs ++ X)) =
        eraseEverywhere (extend f n m x) (rename (extend f n m) (rs ++ X)) ∧
      Faithful (extend f n m) (corners (eraseEverywhere x (rs ++ X))) := by
  obtain ⟨kept, lost, before, -, after⟩ := s.conserves_beside o
  have plain := h.extend_plain u.1 v.1
  have old : ∀ a ∈ corners p, extend f n m a = f a ∧ f a ≠ m ∧ f a ≠ m + 1 := by
    simp only [Unused, corners_rename] at u v; grind [extend]
  have new : extend f n m n = m ∧ extend f n m (n + 1) = m + 1 := by simp [extend]
  have hx : x ∈ corners p := before.mem_iff.2 mem_cons_self
  have cases a (k : a ∈ corners (rs ++ X)) : a = 1 ∨ a = n ∨ a = n + 1 ∨
      (a ∈ corners p ∧ (a = x → 1 < count a (corners p))) := by
    rcases mem_append.1 (after.mem_iff.1 k) with k | k
    · grind [→ mem_born]
    · have := count_pos_iff.2 k
      refine .inr (.inr (.inr ⟨before.mem_iff.2 (by simp [k]), ?_⟩))
      rintro rfl; simp [before.count_eq]; grind
  have fewer a (k : a ∈ corners p) (_ : 3 ≤ a) :
      count a (corners (rs ++ X)) ≤ count a (corners p) := by
    have : count a (born pen x n) = 0 := count_eq_zero.2 (by grind [→ mem_born, Unused])
    rw [before.count_eq, after.count_eq]; simp [count_cons]; omega
  have three := v.1
  generalize extend f n m = g at *
  unfold Unused at u
  refine ⟨rename_eraseEverywhere fun a k => ?_, plain, fun a k name => ?_⟩
  · have := cases a k; have := h.2 x hx; have := old x hx; have := plain x; have := plain a
    have := old a
    grind
  · simp only [corners_eraseEverywhere, mem_erase] at k ⊢
    have ca := cases a k.1; have := h.2 a; have := old a
    refine ⟨fun two => ?_, fun b j => ?_⟩
    · have := fewer a
      have : count a (erase x (corners (rs ++ X))) ≤ _ := filter_sublist.count_le a
      grind
    · have := cases b j.1; have := old b; have := plain b
      grind

theorem Picks.rename (h : Picks pen p r X) :
    Picks pen (rename f p) (r.map (·.map f)) (rename f X) := by
  cases pen
  · exact h.perm.map _
  · exact congrArg (Sprouts.rename f) h

theorem Picks.of_rename (h : Picks pen (Sprouts.rename f p) r' X') :
    ∃ r X, Picks pen p r X ∧ r.map (·.map f) = r' ∧ Sprouts.rename f X = X' := by
  cases pen
  · exact map_perm_cons h.perm
  · exact map_eq_cons_iff.1 h

theorem HalfAt.rename (h : Faithful f (corners p)) (u : Unused n p) (v : Unused m (rename f p))
    (half : HalfAt n pen p x c) :
    ∃ g, Faithful g (corners c) ∧ HalfAt m pen (rename f p) (g x) (rename g c) := by
  obtain ⟨r, X, rs, o, s, rfl⟩ := half
  obtain ⟨e, faithful⟩ := h.after u v o.perm s
  have s' := s.rename (h.extend_plain u.1 v.1) (by simp [extend])
  rw [show extend f n m n = m by simp [extend]] at s'
  exact ⟨_, faithful, _, _, _, rename_extend u ▸ o.rename, s', by rw [e, rename_append]⟩

theorem Alike.rename (h : Faithful f (corners p)) : Alike pen p (rename f p) := by
  intro k
  induction k generalizing f p pen with
  | zero => trivial
  | succ k ih =>
    constructor
    · rintro c ⟨n, x, u, half⟩
      have v := unused_of_le (Nat.le_refl (fresh (Sprouts.rename f p)))
      obtain ⟨g, faithful, half⟩ := half.rename h u v
      exact ⟨_, ⟨_, _, v, half⟩, ih faithful⟩
    · rintro d ⟨m, y, v, r', X', rs', o', s', rfl⟩
      have u := unused_of_le (Nat.le_refl (fresh p))
      generalize fresh p = n at u
      rw [← rename_extend (m := m) u] at o'
      obtain ⟨r, X, o, rfl, rfl⟩ := o'.of_rename
      have name : extend f n m n = m := by simp [extend]
      obtain ⟨x, rs, s, rfl, rfl⟩ :=
        Stroke.of_rename (n := n) (h.extend_plain u.1 v.1) (by simp [extend])
          (by rw [name]; exact s')
      obtain ⟨e, faithful⟩ := h.after u v o.perm s
      rw [← rename_append, ← e]
      exact ⟨_, ⟨n, x, u, r, X, rs, o, s, rfl⟩, (ih faithful).symm⟩

theorem tree_rename (h : Faithful f (corners p)) : tree (rename f p) = tree p :=
  (Alike.rename h).tree_eq.symm

/-- So a half move may as well use any other unused names. -/
theorem Half.with_name (h : Half pen p c) (v : Unused m p) :
    ∃ x d, HalfAt m pen p x d ∧ Alike (!pen) c d := by
  obtain ⟨n, x, u, half⟩ := h
  have e : rename id p = p := rename_eq_self fun _ _ => rfl
  obtain ⟨g, faithful, half⟩ :=
    half.rename (f := id) (.of_injective (by simp) (by simp)) u (e.symm ▸ v)
  exact ⟨_, _, e ▸ half, .rename faithful⟩

/-- The same for the answer to a half move, in a position with the same tree. -/
theorem AlikeTo.with_name (h : AlikeTo (k + 1) pen p q) (half : Half pen p c) (v : Unused m q) :
    ∃ x d, HalfAt m pen q x d ∧ AlikeTo k (!pen) c d :=
  have ⟨_, half, a⟩ := h.1 c half
  have ⟨x, d, half, b⟩ := half.with_name v
  ⟨x, d, half, a.trans (b k)⟩

end Sprouts
