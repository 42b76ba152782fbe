import Sprouts.Rules
/-!
sprouts-rules: plays out the definitions of `Rules.lean`, so that they can be held against known
values. It uses nothing of the checker or its proof. For each position on standard input it prints
the nimber, how many different game trees it has met so far, and the outcome in misère play.
-/
open Sprouts

/-- A spelling under which to remember a position. Moves are made on the position itself. -/
def memoKey (p : Position) : Position :=
  let shape (b : Boundary) := b.map fun a => if a < 3 then a else 3 + b.count a
  let turned (b : Boundary) :=
    let turns := (List.range b.length).map fun i => b.rotateLeft i
    turns.foldl (fun a c => if shape c < shape a then c else a) b
  let regions := p.map fun r => ((r.filter (· != [])).map turned).mergeSort (shape · ≤ shape ·)
  let sorted := (regions.filter (· != [])).mergeSort (·.map shape ≤ ·.map shape)
  let all := corners sorted
  sorted.map (·.map (·.map fun a => if a < 3 then a else 3 + all.idxOf a))

structure Tree where
  number : Nat
  nimber : Nat
  misereWins : Bool

/-- A hash table. `Screen.lean` allows no import of one. -/
structure Table (Key : Type) where
  buckets : Array (List (Key × Tree)) := .replicate 65536 []
  size : Nat := 0

def Table.find [BEq Key] [Hashable Key] (table : Table Key) (key : Key) : Option Tree :=
  table.buckets[(hash key).toNat % 65536]!.lookup key

def Table.insert [Hashable Key] : Table Key → Key → Tree → Table Key
  | ⟨buckets, size⟩, key, tree =>
    ⟨buckets.modify ((hash key).toNat % 65536) ((key, tree) :: ·), size + 1⟩

structure Known where
  positions : Table Position := {}
  /-- By the numbers of their children. -/
  trees : Table (List Nat) := {}

def treeOf (p : Position) : (depth : Nat) → StateT Known IO Tree
  | 0 => throw (IO.userError "play does not end")
  | depth + 1 => do
    let key := memoKey p
    if let some tree := (← get).positions.find key then return tree
    let children ← (moves p).mapM (treeOf · depth)
    let numbers := (children.map (·.number)).eraseDups.mergeSort
    let nimber := (List.range (numbers.length + 1)).findIdx fun k => children.all (·.nimber != k)
    let misereWins := children.isEmpty || children.any (!·.misereWins)
    modifyGet fun ⟨positions, trees⟩ =>
      let new : Tree := ⟨trees.size, nimber, misereWins⟩
      match trees.find numbers with
      | some tree => (tree, ⟨positions.insert key tree, trees⟩)
      | none => (new, ⟨positions.insert key new, trees.insert numbers new⟩)

def main : IO Unit := StateT.run' (s := ({} : Known)) do
  for text in ← (← IO.getStdin).lines do
    let p := readPosition text
    let tree ← treeOf p (3 * (corners p).length + 1)
    let outcome := if tree.misereWins then "win" else "loss"
    IO.println s!"{text} {tree.nimber} {(← get).trees.size} {outcome}"
