// Notifications, in which text from a file or a program stays text.
import { window } from "vscode";
import { MessageType, type MessageActionItem } from "vscode-languageclient/node";

/** VS Code turns `[label](command:…)` into a link, and has no escape. A zero-width space stops it. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function showerOf(type: MessageType): typeof window.showInformationMessage {
  if (type === MessageType.Error) return window.showErrorMessage;
  if (type === MessageType.Warning) return window.showWarningMessage;
  return window.showInformationMessage;
}

/** Shows `text`, and resolves to the button that was pressed, if any. */
export async function notify<Button extends MessageActionItem>(
  type: MessageType,
  text: string,
  buttons: Button[] = [],
): Promise<Button | undefined> {
  return showerOf(type)(plain(text), ...buttons);
}

export function showError(error: unknown): void {
  void notify(MessageType.Error, reasonOf(error));
}
