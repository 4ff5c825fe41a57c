import Lean

/-!
Answers `proofcheck lean check`. Run as `lake env lean --run Probe.lean REQUEST ANSWER`.
Names arrive as JSON and the project is imported as data, so neither can change this program.
-/

open Lean

structure Request where
  modules : Array String
  names : Array String
  deriving FromJson

structure Found where
  name : String
  axioms : Array String
  /-- The lines that declare it, where Lean knows them. -/
  source : Option String
  deriving ToJson

structure Answer where
  found : Array Found
  /-- Every name that the modules declare, for suggestions. -/
  declared : Array String
  /-- The source of every module that was imported, apart from Lean's own. -/
  files : Array String
  deriving ToJson

def sourceFile (search : SearchPath) (name : Name) : IO (Option System.FilePath) :=
  (search.map (modToFilePath · name "lean")).findM? (·.pathExists)

def sourceText (search : SearchPath) (constant : Name) : CoreM (Option String) := do
  let env ← getEnv
  let some index := env.getModuleIdxFor? constant | return none
  let some file ← sourceFile search env.header.moduleNames[index.toNat]! | return none
  let some { range, .. } ← findDeclarationRanges? constant | return none
  let lines := (← IO.FS.lines file).extract (range.pos.line - 1) range.endPos.line
  return "\n".intercalate lines.toList

def answer (request : Request) : CoreM Answer := do
  let env ← getEnv
  let search ← getSrcSearchPath
  let own := NameSet.ofArray (request.modules.map String.toName)
  let mut declared : NameMap (Array Name) := {}
  let mut files := #[]
  for name in env.header.moduleNames, data in env.header.moduleData do
    if own.contains name then
      for constant in data.constNames do
        let written := (privateToUserName? constant).getD constant
        declared := declared.insert written ((declared.getD written #[]).push constant)
    if own.contains name || ![`Init, `Std, `Lean, `Lake].contains name.getRoot then
      if let some file ← sourceFile search name then
        files := files.push file.toString
  let mut found := #[]
  for name in request.names do
    let some parsed := Syntax.decodeNameLit ("`" ++ name) | continue
    for constant in if env.contains parsed then #[parsed] else declared.getD parsed #[] do
      let axioms := (← collectAxioms constant).map toString
      found := found.push { name, axioms, source := ← sourceText search constant }
  let visible := declared.keys.filter (!·.isInternalDetail)
  return { found, files, declared := visible.toArray.map toString }

def main (args : List String) : IO Unit := do
  let [input, output] := args | throw (.userError "expected two files")
  let request : Request ← IO.ofExcept (Json.parse (← IO.FS.readFile input) >>= fromJson?)
  initSearchPath (← findSysroot)
  let env ← importModules (request.modules.map fun name => { module := name.toName }) {}
  let context : Core.Context := { fileName := "", fileMap := default, maxHeartbeats := 0 }
  let (result, _) ← (answer request).toIO context { env }
  IO.FS.writeFile output (toJson result).compress
