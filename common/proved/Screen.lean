import Lean
/-!
`lean --run Screen.lean [FOLDER]` refuses all but plain definitions and theorems. It only parses,
and runs before anything is built. So a file that nobody reads can run no code of its own while it
is built, give no word a new meaning, and make no program differ from its definition.
-/
open Lean Parser

def readByReferee : List System.FilePath :=
  ["Sprouts/Rules.lean", "Sprouts/Program.lean", "Screen.lean", "Audit.lean"]

/-- The commands that may be used, and their parts. -/
def plainCommands : List Name :=
  [`moduleDoc, `namespace, `end, `section, `sectionHeader, `open, `openSimple, `variable, `in,
   `include, `mutual, `eoi, `declaration, `declModifiers, `docComment, `noncomputable,
   `definition, `abbrev, `theorem, `example, `declId, `declSig, `optDeclSig, `declValSimple,
   `declValEqns, `whereStructInst, `inductive, `ctor, `structure, `structureTk, `structFields,
   `structSimpleBinder, `optDeriving, `derivingClass].map (`Lean.Parser.Command ++ ·)

def plainAttributes : List String := ["simp", "inline", "specialize"]

/-- Terms and tactics that run code, or change how it is checked, are named with one of these. -/
def escapes : List String := ["unsafe", "elab", "run", "eval", "native", "option", "include"]

def isAllowed (env : Environment) (node : Syntax) : Bool :=
  let kind := node.getKind
  let commands := (getParserCategory? env `command).map (·.kinds)
  if kind == ``Command.namespace || kind == ``Command.openSimple then
    -- Lean's other namespaces bring syntax, under which a file might be read otherwise than here.
    (node.find? fun name => name.isIdent && name.getId ∉ [`List, `Classical] &&
      env.isNamespace name.getId.getRoot).isNone
  else if kind.getPrefix == `Lean.Parser.Command || commands.any (·.contains kind) then
    kind ∈ plainCommands
  else if kind == ``Term.attrInstance then
    node.reprint.any (·.trimAscii.copy ∈ plainAttributes)
  else
    node.isAtom || !escapes.any (kind.toString.toLower.contains ·)

def screen (env : Environment) (file : String) : IO Bool := do
  let input := mkInputContext (← IO.FS.readFile file) file
  let refuse (node : Syntax) (what : String) : IO Bool := do
    let line := (input.fileMap.toPosition (node.getPos?.getD 0)).line
    IO.eprintln s!"{file}:{line}: {what} is not allowed"
    return false
  let mut (header, state, log) ← parseHeader input
  let imports := (Elab.headerToImports header).map (·.module)
  if imports[0]? != some `Init || imports.any (·.getRoot ∉ [`Init, `Sprouts, `Release]) then
    return ← refuse header "this list of imports"
  repeat
    let (command, after, errors) := parseCommand input { env, options := {} } state log
    if errors.hasErrors then return ← refuse command "text that cannot be parsed"
    if let some node := command.find? (!isAllowed env ·) then
      return ← refuse node node.getKind.toString
    if isTerminalCommand command then break
    state := after
  return true

unsafe def main (arguments : List String) : IO UInt32 := do
  initSearchPath (← findSysroot)
  let folder : System.FilePath := arguments.headD "."
  let files := (← folder.walkDir).toList.filter fun file =>
    file.extension == some "lean" && !readByReferee.any (folder / · == file)
  enableInitializersExecution
  let env ← importModules #[{ module := `Init }] {} (loadExts := true)
  let passed ← files.mapM (screen (parserExtension.activateScoped env `List) ·.toString)
  return if passed.all id then 0 else 1
