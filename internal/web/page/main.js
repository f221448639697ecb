// The page draws and asks; the server knows the rules. Input changes the state
// (state.js), and each frame after a change brings everything else in line with it.

import { setUpControls, showControls } from "./controls.js";
import { setText } from "./dom.js";
import { drawBoard } from "./draw.js";
import "./keyboard.js";
import { keepLinked } from "./link.js";
import { openAddress, setUpOpening, showCasePicker } from "./open.js";
import { setUpPieces, showPieces } from "./pieces.js";
import { advanceClock, showPlayer } from "./player.js";
import { showResult } from "./result.js";
import { askSetup, messageOf } from "./server.js";
import { setUpSharing } from "./share.js";
import { keepSolved } from "./solver.js";
import { onFrame, update } from "./state.js";

try {
  const setup = await askSetup();
  update({ setup });
  setUpControls(setup);
  setUpPieces(setup);
  setUpOpening(setup);
  setUpSharing();
  await openAddress(setup);
  onFrame(keepSolved, keepLinked, advanceClock, showResult, showControls, showCasePicker, showPieces, showPlayer, drawBoard);
} catch (error) {
  setText("notice", `The page cannot start: ${messageOf(error)}`);
}
