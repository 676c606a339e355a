// The table's sounds, made on the spot so that there is nothing to download.

import { isOn } from "./elements.js";

/** @type {AudioContext | undefined} */
let audio;

/** @type {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  d(context) {
    for (const card of [0, 1, 2, 3]) swish(context, card * 0.045, 2600);
  },
  m: (context) => swish(context, 0, 1500),
  u: (context) => swish(context, 0, 900),
  x(context) {
    swish(context, 0, 2200);
    chime(context, 0.02, 660, 0.12);
  },
  refused: (context) => chime(context, 0, 150, 0.16),
  tick: (context) => chime(context, 0, 880, 0.07),
  recap(context) {
    for (const [note, pitch] of [392, 587].entries()) chime(context, note * 0.12, pitch, 0.35);
  },
  won(context) {
    for (const [note, pitch] of [523, 659, 784, 1047].entries())
      chime(context, note * 0.11, pitch, 0.6);
  },
};

/** @param {string} name An action's first letter, or another of the names above. */
export function sound(name) {
  if (!isOn("sound") || !(name in SOUNDS)) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // a phone suspends it whenever the page is put away
  SOUNDS[name](audio);
}

/**
 * A card sliding on felt: a puff of filtered noise.
 * @param {AudioContext} context
 * @param {number} delay
 * @param {number} frequency
 */
function swish(context, delay, frequency) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filtered = noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency }));
  fade(noise, filtered, delay, 0.09, 0.5);
}

/**
 * @param {AudioContext} context
 * @param {number} delay
 * @param {number} frequency
 * @param {number} seconds
 */
function chime(context, delay, frequency, seconds) {
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  fade(tone, tone, delay, seconds, 0.16);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} delay
 * @param {number} seconds
 * @param {number} loudness
 */
function fade(source, output, delay, seconds, loudness) {
  const { context } = source;
  const [start, volume] = [context.currentTime + delay, context.createGain()];
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}
