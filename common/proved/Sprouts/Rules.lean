/-!
# Sprouts, and what a claim says

A referee must read this file and `Program.lean`. It uses nothing but Lean's own library.
-/
set_option autoImplicit false
namespace Sprouts
variable {α : Type}

/-! ## Positions -/

/-- The corners met on a walk round a boundary. `0`, `1` and `2` are spots with that many lines,
met once, and a `0` is a whole boundary. A larger number names a spot with one life. -/
abbrev Boundary := List Nat
abbrev Region := List Boundary
abbrev Position := List Region

def corners (p : Position) : List Nat := p.flatten.flatten

/-- This name and all above it are unused. -/
def fresh (p : Position) : Nat := (corners p).foldl max 2 + 1

/-! ## Moves

A curve starts at a corner, and ends at a corner of the same region. Each end takes a life. -/

/-- Every way to choose an item: what stands before it, the item, and what stands after it. -/
def choices : List α → List (List α × α × List α)
  | [] => []
  | x :: xs => ([], x, xs) :: (choices xs).map fun (before, y, after) => (x :: before, y, after)

/-- Every way to share items between two sides. -/
def shares : List α → List (List α × List α)
  | [] => [([], [])]
  | x :: xs => (shares xs).flatMap fun (one, other) => [(x :: one, other), (one, x :: other)]

/-- A named spot dies when a curve touches it, and so leaves its other corner too. -/
def erase (x : Nat) (b : Boundary) : Boundary := b.filter fun s => x < 3 || s != x
def eraseEverywhere (x : Nat) (p : Position) : Position := p.map (·.map (erase x))

/-- What is left of `x` on either side of a curve. A `1` lives on as `name`; any other dies. -/
def remains (x name : Nat) : List Nat := if x = 1 then [name] else []

/-- The walk round the boundary `x :: run`, from one side of a curve at `x` to the other.
An untouched spot becomes a `1`, which has only one corner. -/
def walk (x name : Nat) (run : List Nat) : List Nat :=
  if x = 0 then [1] else remains x name ++ run ++ remains x name

/-- Start a curve at any corner `x`. Its region comes first in the result, with the walk first. -/
def starts (p : Position) : List Position :=
  (choices p).flatMap fun (left, region, right) =>
  (choices region).flatMap fun (before, boundary, after) =>
  (choices boundary).map fun (P, x, Q) =>
    eraseEverywhere x ((walk x (fresh p) (Q ++ P) :: (before ++ after)) :: (left ++ right))

/-- End that curve at any corner `y` that is still alive, and put the new spot `z` on it. -/
def ends : Position → List Position
  | p@((first :: boundaries) :: regions) =>
    let name := fresh p
    let z := name + 1
    -- On another boundary: the two become one.
    let joins :=
      (choices boundaries).flatMap fun (before, boundary, after) =>
      (choices boundary).map fun (P, y, Q) =>
        let joined := first ++ z :: walk y name (Q ++ P) ++ [z]
        eraseEverywhere y ((joined :: (before ++ after)) :: regions)
    -- On the same boundary, perhaps at the same spot: the region splits.
    let splits :=
      ((choices first).filter fun (_, y, _) => y != 0).flatMap fun (P, y, Q) =>
      (shares boundaries).map fun (inside, outside) =>
        let one := (P ++ remains y name ++ [z]) :: inside
        let other := (remains y name ++ Q ++ [z]) :: outside
        eraseEverywhere y (one :: other :: regions)
    joins ++ splits
  | _ => []

def moves (p : Position) : List Position := (starts p).flatMap ends

/-! ## Winning: the player who cannot move loses -/

mutual
  inductive Wins (options : α → List α) : α → Prop
    | some_move {p q} : q ∈ options p → Loses options q → Wins options p
  inductive Loses (options : α → List α) : α → Prop
    | every_move {p} : (∀ q ∈ options p, Wins options q) → Loses options p
end

/-- Sprouts beside a Nim heap: a player either moves, or makes the heap smaller. -/
def movesBesideHeap : Position × Nat → List (Position × Nat)
  | (p, heap) => (moves p).map (·, heap) ++ (List.range heap).map (p, ·)

/-! ## Misère play: the player who cannot move wins -/

mutual
  inductive MisereWins : Position → Prop
    | no_move {p} : moves p = [] → MisereWins p
    | some_move {p q} : q ∈ moves p → MisereLoses q → MisereWins p
  inductive MisereLoses : Position → Prop
    | every_move {p} : moves p ≠ [] → (∀ q ∈ moves p, MisereWins q) → MisereLoses p
end

/-! ## Claims -/

/-- Cuts a boundary's text into symbols. A number in brackets belongs to the letter before it. -/
def symbols (text : String) : List String :=
  (text.splitOn ")").flatMap fun part =>
    match part.splitOn "(" with
    | [run, number] => run.toList.dropLast.map toString ++ [toString run.back ++ number]
    | _ => part.toList.map toString

/-- Reads the notation. A capital holds within its land, and a small letter within its boundary. -/
def readPosition (text : String) : Position :=
  let parts (text separator : String) := (text.splitOn separator).zipIdx
  let spots : List (List (List (String × List Nat))) :=
    if text = "!" then [] else
    (parts text "+").flatMap fun (land, l) =>
    (parts land "|").map fun (region, r) =>
    (parts region ".").flatMap fun (boundary, b) =>
      match boundary.splitOn "*" with
      | ["0", count] => List.replicate count.toNat! [("0", [])]
      | _ => [(symbols boundary).map fun s => (s, if s.front.isUpper then [l] else [l, r, b])]
  let number spot := spot.1.toNat?.getD (3 + spots.flatten.flatten.idxOf spot)
  spots.map (·.map (·.map number))

inductive Verdict | win | loss | nimber (heap : Nat) | misereWin | misereLoss

def readClaim (claim : String) : Option (Position × Verdict) :=
  match claim.splitOn " " with
  | [p, "win"] => some (readPosition p, .win)
  | [p, "loss"] => some (readPosition p, .loss)
  | [p, "nimber", k] => k.toNat?.map fun heap => (readPosition p, .nimber heap)
  | [p, "misere", "win"] => some (readPosition p, .misereWin)
  | [p, "misere", "loss"] => some (readPosition p, .misereLoss)
  | _ => none

/-- A claim such as `0*45 win` is true, for the player to move. -/
def Holds (claim : String) : Prop :=
  match readClaim claim with
  | some (p, .win) => Wins moves p
  | some (p, .loss) => Loses moves p
  | some (p, .nimber heap) => Loses movesBesideHeap (p, heap)
  | some (p, .misereWin) => MisereWins p
  | some (p, .misereLoss) => MisereLoses p
  | none => False

end Sprouts
