// Makes a hint explain itself on hover, as the text beside it does.
import { InlayHintLabelPart, Location, type InlayHint, type TextDocument } from "vscode";

/** Over a label that has a location, VS Code shows the hover of that location. */
export function linkToHover(hint: InlayHint, { uri }: TextDocument): void {
  if (typeof hint.label !== "string") return;
  const label = new InlayHintLabelPart(hint.label);
  label.location = new Location(uri, hint.position);
  hint.label = [label];
}
