import Sprouts.Rules
/-!
# What it means for a checker to be right, and the program that runs one

A referee must read this file and `Rules.lean`. It imports nothing else, so no other file can change
what it says or prints. The others only supply some `Checker`.

A proof is checked in parts. The check of each prints its links: lines that say what the part
proves, and what it takes on trust. A last step reads the links of all, and returns the claim.
-/
set_option autoImplicit false
namespace Sprouts
variable {Input : Type}

/-- Why a check ends without a proof. The code is the program's exit code. -/
structure Refusal where
  code : UInt8
  reason : String

/-- A machine that turns pieces of input into lines, or refuses. -/
structure Filter (Input : Type) where
  State : Type
  start : (argument : String) → State
  step : State → Input → Except Refusal (State × List String)
  finish : State → Except Refusal (List String)

/-- From this state on, the filter accepts the input and gives these lines. -/
inductive Filter.Gives (f : Filter Input) : f.State → List Input → List String → Prop
  | finish {s lines} : f.finish s = .ok lines → f.Gives s [] lines
  | step {s piece t lines rest later} : f.step s piece = .ok (t, lines) → f.Gives t rest later →
      f.Gives s (piece :: rest) (lines ++ later)

/-- **The theorem's statement.** Whatever bytes the parts hold, and in whatever order their links
arrive, each line that `combine` gives is a true claim. -/
def Sound (part : Filter ByteArray) (combine : Filter String) : Prop :=
  ∀ (outputs : List (List String)) (lines claims : List String) (wanted : String),
    (∀ output ∈ outputs, ∃ name bytes, part.Gives (part.start name) bytes output) →
    lines.Perm outputs.flatten → combine.Gives (combine.start wanted) lines claims →
    ∀ claim ∈ claims, Holds claim

structure Checker where
  part : Filter ByteArray
  combine : Filter String
  sound : Sound part combine

/-! ## The program -/

abbrev Run := ExceptT Refusal IO

/-- Feeds a filter until `next` has no more, and hands its lines to `take` as they come. -/
def Filter.run (f : Filter Input) (argument : String) (next : IO (Option Input))
    (take : List String → IO Unit) : Run Unit := do
  let mut state := f.start argument
  while let some piece ← next do
    let (after, lines) ← f.step state piece
    take lines
    state := after
  take (← f.finish state)

/-- All of a filter's lines, and only if it accepts. -/
def Filter.collect (f : Filter Input) (argument : String) (next : IO (Option Input)) :
    Run (List String) := do
  let all ← IO.mkRef #[]
  f.run argument next fun lines => all.modify (·.appendList lines)
  return (← all.get).toList

def nextBytes (input : IO.FS.Stream) : IO (Option ByteArray) := do
  let bytes ← input.read 65536
  return if bytes.isEmpty then none else some bytes

def nextLine (input : IO.FS.Stream) : IO (Option String) := do
  let line ← input.getLine
  return if line.isEmpty then none else some (line.dropSuffix '\n').copy

/-- Printable ASCII comes back from a file, and from `sort`, as the same line. -/
def printLines (lines : List String) : IO Unit := do
  unless lines.all (·.all fun c => ' ' ≤ c && c ≤ '~') do throw (.userError "a line is not plain")
  IO.print (lines.foldl (fun text line => (text ++ line).push '\n') "")

def announce (claims : List String) : IO Unit := printLines (claims.map ("proved: " ++ ·))

/-- One part, whose links stay in memory. -/
def Checker.checkWhole (checker : Checker) (input : IO.FS.Stream) : Run Unit := do
  let lines ← checker.part.collect "whole" (nextBytes input)
  let left ← IO.mkRef lines.mergeSort
  announce (← checker.combine.collect "whole" (left.modifyGet fun l => (l.head?, l.tail)))

def usage : Refusal :=
  ⟨2, "usage: sprouts-proved HINTS. To check a certificate, run sprouts-check-proved"⟩

def Checker.command (checker : Checker) (release : String) (arguments : List String) :
    Run Unit := do
  let input ← IO.getStdin
  match arguments with
  | ["--version"] => printLines [s!"sprouts-proved {release}, Lean {Lean.versionString}"]
  | ["--part", name] => checker.part.run name (nextBytes input) printLines
  | ["--combine", list] =>
    announce (← checker.combine.collect (← IO.FS.readFile list) (nextLine input))
  | [] | ["-"] => checker.checkWhole input
  | [file] =>
    if file.startsWith "-" then throw usage
    checker.checkWhole (.ofHandle (← IO.FS.Handle.mk file .read))
  | _ => throw usage
  (← IO.getStdout).flush

def Checker.main (checker : Checker) (release : String) (arguments : List String) : IO UInt32 := do
  match ← try (checker.command release arguments).run catch e => pure (.error ⟨2, e.toString⟩) with
  | .ok () => return 0
  | .error { code, reason } => IO.eprintln reason; return max 1 code.toUInt32

end Sprouts
