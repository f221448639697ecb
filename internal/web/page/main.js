// The page draws and asks; the back end knows the rules. Input changes the state
// (state.js), and each frame after a change brings everything else in line with it.

import { setUpControls, showControls } from "./controls.js";
import { setText } from "./dom.js";
import { drawBoard } from "./draw.js";
import { keepSaved } from "./history.js";
import { setUpInspector, showInspector } from "./inspector.js";
import "./keyboard.js";
import { setUpDialog, showDialog } from "./open-dialog.js";
import { openEntry, setUpOpening, showCasePicker } from "./open.js";
import { showPieces } from "./pieces.js";
import { advanceClock, showPlayer } from "./player.js";
import { showResult } from "./result.js";
import { setUpRules, showRules } from "./rules.js";
import { askSetup, messageOf } from "./server.js";
import { setUpSharing } from "./share.js";
import { setUpSites, showSites } from "./sites.js";
import { keepSolved } from "./solver.js";
import { onFrame, update } from "./state.js";
import { showTerrainControls } from "./terrain-controls.js";

try {
  const setup = await askSetup();
  update({ setup });
  setUpControls();
  setUpRules(setup);
  setUpSites(setup);
  setUpInspector(setup);
  setUpOpening();
  setUpDialog();
  setUpSharing();
  await openEntry();
  onFrame(keepSolved, keepSaved, advanceClock);
  onFrame(showResult, showControls, showRules, showSites, showTerrainControls, showCasePicker, showDialog, showInspector, showPieces, showPlayer, drawBoard);
} catch (error) {
  setText("notice", `The page cannot start: ${messageOf(error)}`);
}
