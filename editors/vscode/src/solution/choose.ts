// Which solution to test. The user is asked only where the choice is not plain.
import { extname, relative, sep } from "node:path";
import { Uri, window, workspace, type TextDocument } from "vscode";
import { editorsOf, folderOf, nameOf } from "../documents";
import type * as protocol from "../protocol";

const SOURCE_EXTENSIONS = [".c", ".cpp", ".cc", ".cxx", ".java", ".py", ".rs"];

export type Choice =
  /** A source file, which maze.toml need not name. */
  | { kind: "source"; source: Uri }
  /** A path or a command, which is saved in maze.toml once it has started. */
  | { kind: "typed"; commandLine: string }
  /** The command in maze.toml. */
  | { kind: "saved"; command: string[] };

export function isSource({ uri }: TextDocument): boolean {
  return uri.scheme === "file" && SOURCE_EXTENSIONS.includes(extname(uri.path).toLowerCase());
}

export function projectFolder(project: protocol.Solution): Uri {
  return folderOf(Uri.parse(project.configUri));
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `"${word}"`;
}

export function labelOf(choice: Choice): string {
  if (choice.kind === "source") return nameOf(choice.source);
  if (choice.kind === "typed") return choice.commandLine;
  return choice.command.map(quoted).join(" ");
}

/** With forward slashes, so that the maze.toml works on every system. */
function pathInProject(project: protocol.Solution, file: Uri): string {
  return relative(projectFolder(project).fsPath, file.fsPath).replaceAll(sep, "/");
}

function sourcesOf(project: protocol.Solution): Uri[] {
  return (project.sourcesNearby ?? []).map((source) => Uri.parse(source));
}

/** What maze.toml names, or else the only source on screen, or else the only one nearby. */
export function plainChoice(project: protocol.Solution): Choice | undefined {
  if (project.source) return { kind: "source", source: Uri.parse(project.source) };
  if (project.command) return { kind: "saved", command: project.command };
  const nearby = sourcesOf(project);
  const onScreen = nearby.filter((source) => editorsOf(source).length > 0);
  const [source, ...others] = onScreen.length > 0 ? onScreen : nearby;
  return source && others.length === 0 ? { kind: "source", source } : undefined;
}

async function askForCommand(value: string): Promise<Choice | undefined> {
  const typed = await window.showInputBox({
    title: "Source File or Command That Runs Your Solution",
    prompt: "It is run from the folder of maze.toml, without a shell, and saved there.",
    placeHolder: "solution.cpp   or   ./a.out   or   pypy3 solution.py",
    value,
    ignoreFocusOut: true,
  });
  const commandLine = typed?.trim();
  return commandLine ? { kind: "typed", commandLine } : undefined;
}

/** `failed` is a choice that could not start. Resolves to nothing if the user declines. */
export async function askForChoice(
  project: protocol.Solution,
  failed?: Choice,
): Promise<Choice | undefined> {
  if (failed && failed.kind !== "source") return askForCommand(labelOf(failed));
  const paths = sourcesOf(project).map((source) => pathInProject(project, source));
  if (paths.length === 0) return askForCommand("");

  const other = { label: "Another file or a command..." };
  const picked = await window.showQuickPick([...paths.map((label) => ({ label })), other], {
    title: "Your Solution",
    placeHolder: "Pick its source file. The choice is saved in maze.toml.",
  });
  if (picked === other) return askForCommand("");
  return picked && { kind: "typed", commandLine: quoted(picked.label) };
}

/** The server reads from the disk, so the files that a choice names are saved first. */
export async function saveSources(project: protocol.Solution, choice: Choice): Promise<void> {
  const isNamed = ({ uri }: TextDocument): boolean => {
    if (choice.kind === "source") return uri.fsPath === choice.source.fsPath;
    return labelOf(choice).replaceAll(sep, "/").includes(pathInProject(project, uri));
  };
  const unsaved = workspace.textDocuments.filter(
    ({ isDirty, isUntitled }) => isDirty && !isUntitled,
  );
  for (const document of unsaved.filter(isNamed)) {
    if (!(await document.save())) {
      throw new Error(`${nameOf(document.uri)} is not saved, so it is not tested. Save it first.`);
    }
  }
}
