// Notifications, in which text from a file or a program stays text.
import { window } from "vscode";
import { MessageType, type MessageActionItem } from "vscode-languageclient/node";

/** Long enough to read one sentence in the status bar. */
const BRIEF_MESSAGE_MS = 5000;

/** VS Code turns `[label](command:…)` into a link, and has no escape. A zero-width space stops it. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows `text`, and resolves to the button that was pressed, if any. */
export async function notify<Button extends MessageActionItem>(
  type: MessageType,
  text: string,
  buttons: Button[] = [],
): Promise<Button | undefined> {
  if (type === MessageType.Error) return window.showErrorMessage(plain(text), ...buttons);
  if (type === MessageType.Warning) return window.showWarningMessage(plain(text), ...buttons);
  return window.showInformationMessage(plain(text), ...buttons);
}

/** Shows `text` with one button, and runs `action` if that is ever pressed. */
export function offer(type: MessageType, text: string, title: string, action: () => unknown): void {
  notify(type, text, [{ title }])
    .then((pressed) => pressed && action())
    .catch(showError);
}

export function showError(error: unknown): void {
  void notify(MessageType.Error, reasonOf(error));
}

/** For what is not worth a notification. */
export function showBriefly(text: string): void {
  window.setStatusBarMessage(text, BRIEF_MESSAGE_MS);
}
