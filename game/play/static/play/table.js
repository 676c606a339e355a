// The table: taps are played at once on a forecast, and the server's answers confirm it.
// What goes round it differs between a whole game and a puzzle, and is attached by those.

/** @import { Assistant } from "./assistant.js" */
/** @import { Outcome, State, Table } from "./messages.js" */
/** @import { Tap } from "./taps.js" */

import { gettext } from "../site/i18n.js";
import { make } from "../site/making.js";
import { playAutoFinish, stopAutoFinish } from "./auto-finish.js";
import { SIGNED_OUT_TEXT } from "./connection.js";
import { byId, isOn, setText } from "./elements.js";
import { Game } from "./game.js";
import { showGone } from "./gone.js";
import { listenToKeys } from "./keys.js";
import { keepingFocus, label } from "./labels.js";
import { lay, refuse } from "./layout.js";
import { leftTaps } from "./outbox.js";
import { listenToPointers } from "./pointer.js";
import { sound } from "./sounds.js";
import { announce, readTable } from "./speech.js";
import { publishState } from "./states.js";
import { interpret } from "./taps.js";

/**
 * @typedef {object} Surround
 * @property {(state: State) => void} follow Told of each state, before it is shown.
 * @property {(state: State | null, justNow?: boolean) => void} showEnding Null hides it.
 * @property {(state: State) => string} opening What to say before the first action.
 * @property {Assistant | null} assistant
 * @property {(outcome: Outcome) => void} [hearOutcome]
 * @property {() => string[]} [readMore] What a screen reader hears after the columns.
 */

const NOT_PLAYED = gettext("That wasn’t played: there is no connection.");
const NOT_OPEN = gettext("This round has closed. The next cards are on their way.");
const READY = gettext("You are ready. Undo takes that back.");
const TAPS_DROPPED = gettext("Your last taps weren’t played.");

const page = byId("game");
const signIn = Object.assign(make("a", "button", gettext("Sign in")), {
  href: page.dataset.signIn,
});

/** The column that is marked as half of a move. @type {number | undefined} */
let selected;
/** @type {string | undefined} */
let dragged;
/** Taps made while dealt cards were still face down. @type {Tap[]} */
let waiting = [];
/** @type {Table | null} */
let shown = null;
let troubled = false;
let hasLeftTaps = leftTaps(() => waiting.length > 0);

/** @type {Surround} */
let surround;

export const game = new Game(page.dataset.socket ?? "", {
  confirmed,
  overruled(state, wasDealt) {
    if (wasDealt) say(gettext("The round closed before your last moves got through."));
    else if (state.last === "expire")
      say(gettext("The game closed before your last moves got through."));
    else
      say(
        gettext(
          "This game moved on in another tab. Any moves still on their way from here were dropped.",
        ),
      );
  },
  result: (outcome) => surround.hearOutcome?.(outcome),
  refused(reason) {
    showTrouble("");
    surround.assistant?.stop();
    show();
    say(reason);
    playWaitingTaps();
  },
  slow: () => setText(byId("trouble"), gettext("Waiting for the server…")),
  trouble(text, final) {
    // They were aimed at cards that never showed.
    if (waiting.some(({ action }) => action !== "finish")) say(TAPS_DROPPED);
    waiting = waiting.filter(({ action }) => action === "finish" && !final);
    surround.assistant?.stop();
    showTrouble(text, final);
    show();
  },
});

/** Call it as the page's script first runs, and so before any state has come. @param {Surround} made */
export function attach(made) {
  surround = made;
}

listenToPointers({
  tap,
  hasSelection: () => selected !== undefined,
  canMove(card) {
    const column = game.table?.columns.findIndex((cards) => cards.at(-1) === card) ?? -1;
    return game.table?.legal?.some((action) => action.startsWith(`m${column + 1}`)) ?? false;
  },
  dragging(card) {
    dragged = card;
    show();
  },
});
listenToKeys(tap);
byId("read-table").addEventListener("click", () => {
  if (game.state) readTable(game.state, surround.readMore?.() ?? []);
});
byId("undo").addEventListener("click", () => tap({ action: "u" }));

/** @param {Tap} made */
function tap(made) {
  // A tap that takes over from a bot was aimed at cards that may have moved since.
  if (!surround.assistant?.stop() || made.action === "u") play(made);
}

/** @param {Tap} made */
export function play(made) {
  if (!game.table) return;
  if (page.classList.contains("given-up")) return;
  if (troubled && made.action !== "finish") return say(NOT_PLAYED);
  if (game.state?.round?.open === false && game.state.status === "playing") return say(NOT_OPEN);
  if (game.table.ready && made.action !== "u" && made.action !== "finish") return say(READY);
  waiting.push(made);
  playWaitingTaps();
}

function playWaitingTaps() {
  while (game.table?.legal && waiting.length) {
    const { legal } = game.table;
    const next = /** @type {Tap} */ (waiting.shift());
    const meaning = interpret(next, game.table, selected, isOn("quickTap"));
    selected = meaning.selected;
    say(meaning.say ?? next.caption ?? "");
    if (meaning.action) {
      const allowed = legal.includes(meaning.action) || meaning.action === "finish";
      sound(allowed ? meaning.action[0] : "refused");
      if (allowed) surround.assistant?.forget();
      else refuse(meaning.action);
      game.play(meaning.action);
    }
    show();
  }
}

/** Bring the page into line with the game's table. */
function show() {
  const { table } = game;
  if (!table) return;
  keepingFocus(() => {
    if (table !== shown) {
      stopAutoFinish();
      lay(table);
    }
    label(table, selected, dragged);
  });
  if (table !== shown && table.legal && !game.isSettled) surround.showEnding(null);
  shown = table;
}

/**
 * @param {State} state
 * @param {State | null} previous
 * @param {string[]} overtaken
 */
function confirmed(state, previous, overtaken) {
  page.classList.remove("loading");
  page.dataset.version = String(state.version);
  showTrouble("");
  surround.follow(state);
  if (state.version !== previous?.version) {
    if (selected !== undefined && !sameCards(game.table, shown)) selected = undefined;
    remark(state, previous);
    showGone(state);
    announce(state, previous);
    if (previous && state.status === "won" && game.isSettled)
      playOutWin(state, overtaken.length > 0);
    else {
      show();
      surround.showEnding(game.isSettled ? state : null, previous !== null);
    }
  } else if (!game.isSettled)
    show(); // actions have come back from the outbox
  else if (state.round && state.status === "playing") show();
  if (state.round?.open === false && byId("message").textContent === READY) say("");
  publishState(state);
  if (hasLeftTaps && game.isSettled) {
    hasLeftTaps = false;
    say(TAPS_DROPPED);
  }
  surround.assistant?.follow(state);
  playWaitingTaps();
}

/**
 * @param {State} state
 * @param {boolean} ranAhead Whether the player had begun auto-finish's discards by hand.
 */
function playOutWin(state, ranAhead) {
  const showing = shown?.columns.flat() ?? [];
  const gone = ranAhead
    ? state.auto.map(({ card }) => card).filter((card) => !showing.includes(card))
    : [];
  const discard = shown?.discard ?? null;
  const table = /** @type {Table} */ (game.table);
  [shown, waiting] = [table, waiting.filter(({ action }) => action)];
  playAutoFinish(
    state,
    gone,
    (frame, step) => {
      if (step) sound("x");
      keepingFocus(() => {
        lay({ ...frame, discard: frame.discard ?? discard });
        label({ ...table, cards_left: frame.columns.flat().length }, undefined, undefined);
      });
    },
    () => {
      shown = null;
      show();
      surround.showEnding(state, true);
    },
  );
}

/**
 * @param {Table | null} one
 * @param {Table | null} other
 */
function sameCards(one, other) {
  return JSON.stringify(one?.columns) === JSON.stringify(other?.columns);
}

/**
 * @param {State} now
 * @param {State | null} before
 */
function remark(now, before) {
  const isNewRound = before && now.round?.number !== before.round?.number;
  if (now.status !== "playing" || isNewRound) say("");
  else if (now.round?.ready) say(READY);
  else if (now.peeked && before && !before.peeked && page.dataset.result) {
    say(
      gettext(
        "You undid a deal, so results from here on are marked “peeked” and earn fewer points.",
      ),
    );
  } else if (!before) say(now.version || !game.isSettled ? "" : surround.opening(now));
}

/**
 * @param {string} text Empty once all is well.
 * @param {boolean} final Whether waiting won't help.
 */
function showTrouble(text, final = false) {
  troubled = Boolean(text);
  page.classList.toggle("troubled", troubled);
  page.classList.toggle("given-up", final);
  setText(byId("trouble"), text);
  if (text === SIGNED_OUT_TEXT) byId("trouble").append(signIn);
  if (!troubled && byId("message").textContent === NOT_PLAYED) say("");
}

/** @param {string} text */
export function say(text) {
  setText(byId("message"), text);
}
