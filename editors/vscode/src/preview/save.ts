// Save Picture: the case as SVG or PNG, or the page as one file.
import { parse } from "node:path";
import { ProgressLocation, Uri, window, workspace } from "vscode";
import { MessageType } from "vscode-languageclient/node";
import { folderOf, nameOf } from "../documents";
import { notify } from "../messages";
import type { Server } from "../server";
import * as requests from "./requests";

const FORMATS = [
  { label: "SVG picture", detail: "This case, sharp at any size", extension: "svg" },
  { label: "PNG picture", detail: "This case, for a slide or a chat", extension: "png" },
  { label: "Web page of this case", detail: "Plays the search in any browser", extension: "html" },
  { label: "Web page of the file", detail: "The same, with the other cases", extension: "html" },
] as const;
const WHOLE_FILE = FORMATS[3];
const NO_CASE = "There is no case to save. Put the cursor in a case first.";

export async function savePicture(
  server: Server,
  cursor: requests.Cursor,
  makePng: (svg: string) => Promise<Uint8Array>,
): Promise<void> {
  const client = await server.require();
  const params = requests.paramsOf(cursor);
  const live = await client.sendRequest(requests.liveCase, params);
  if (!live) throw new Error(NO_CASE);
  const format = await window.showQuickPick(FORMATS, { title: `Save case ${live.view.number} as` });
  if (!format) return;

  const source = cursor.document.uri;
  const number = format === WHOLE_FILE ? "" : `-${live.view.number}`;
  const name = `${parse(nameOf(source)).name}${number}.${format.extension}`;
  const folder = cursor.document.isUntitled
    ? workspace.workspaceFolders?.[0]?.uri
    : folderOf(source);
  const target = await window.showSaveDialog({
    title: "Save Picture",
    defaultUri: folder && Uri.joinPath(folder, name),
    filters: { [format.label]: [format.extension] },
  });
  if (!target) return;

  let remark = "";
  const makeContent = async (): Promise<Uint8Array> => {
    if (format.extension !== "html") {
      const picture = await client.sendRequest(requests.svg, params);
      if (!picture) throw new Error(NO_CASE);
      return format.extension === "png" ? makePng(picture.svg) : Buffer.from(picture.svg);
    }
    const oneCase = format !== WHOLE_FILE;
    const page = await client.sendRequest(requests.page, { ...params, oneCase });
    if (!page) throw new Error(NO_CASE);
    if (!oneCase && page.casesHeld < page.caseCount) {
      remark = ` It holds ${page.casesHeld} of the ${page.caseCount} cases.`;
    }
    return Buffer.from(page.html);
  };
  const progress = { location: ProgressLocation.Window, title: `Saving ${nameOf(target)}` };
  await workspace.fs.writeFile(target, await window.withProgress(progress, makeContent));
  void notify(MessageType.Info, `Saved ${nameOf(target)}.${remark}`);
}
