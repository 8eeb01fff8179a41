// The game's sounds, made with Web Audio, and the vibration that goes with them.

import { prefersReducedMotion } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";

// A table with real dice has its own noise, so each kind of dice has a setting of its own.
let keptAs = "";
/** @type {AudioContext | undefined} */
let audio;

export let soundIsOn = false;

/** @param {"real" | "virtual" | "tv"} kind */
export function prepareSound(kind) {
  keptAs = `sound/${kind}`;
  soundIsOn = (recall(keptAs) ?? (kind === "virtual" ? "on" : "off")) === "on";
  // A browser lets a page make sound only from a tap on.
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });
}

function wake() {
  if (!soundIsOn || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function toggleSound() {
  soundIsOn = !soundIsOn;
  remember(keptAs, soundIsOn ? "on" : "off");
  wake();
  tick(true);
}

/**
 * @param {(audio: AudioContext) => [AudioScheduledSourceNode, AudioNode]} source and its last filter
 * @param {number} delay in seconds, as is the length
 * @param {number} length
 * @param {number} loudness
 */
function play(source, delay, length, loudness) {
  if (!soundIsOn || audio?.state !== "running" || document.hidden) return;
  const [start, [first, last]] = [audio.currentTime + delay, source(audio)];
  const volume = audio.createGain();
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.exponentialRampToValueAtTime(0.0005, start + length);
  last.connect(volume).connect(audio.destination);
  first.start(start);
  first.stop(start + length);
}

/** @type {(pitch: number, delay: number, length: number, loudness?: number) => void} */
function note(frequency, delay, length, loudness = 0.12) {
  /** @type {Parameters<typeof play>[0]} */
  const tone = (context) => {
    const wave = new OscillatorNode(context, { type: "triangle", frequency });
    return [wave, wave];
  };
  play(tone, delay, length, loudness);
}

/** @type {(pitch: number, delay: number, loudness: number) => void} a burst of filtered noise */
function click(frequency, delay, loudness) {
  /** @type {Parameters<typeof play>[0]} */
  const noise = (context) => {
    const buffer = context.createBuffer(1, 2048, context.sampleRate);
    buffer.getChannelData(0).set(Float32Array.from({ length: 2048 }, () => Math.random() * 2 - 1));
    const source = new AudioBufferSourceNode(context, { buffer });
    return [
      source,
      source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 5 })),
    ];
  };
  play(noise, delay, 0.04, loudness);
}

/** @param {number | number[]} pattern */
function vibrate(pattern) {
  const isWanted = soundIsOn && !prefersReducedMotion();
  if (isWanted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/**
 * @param {number} dice
 * @param {boolean} isOwn a rival's are quieter, and not felt
 */
export function rattle(dice, isOwn) {
  for (let bounce = 0; bounce < 3 * dice; bounce += 1) {
    const when = Math.random();
    click(
      1400 + Math.random() * 2200,
      when * (isOwn ? 0.42 : 0.22),
      (isOwn ? 1.4 : 0.5) * (1 - when / 2),
    );
  }
  if (isOwn) vibrate([12, 60, 10, 90, 16]);
}

/** @param {boolean} isKept */
export function tick(isKept) {
  click(isKept ? 2600 : 1500, 0, 1.2);
  vibrate(8);
}

export const pencil = () => note(392, 0, 0.12, 0.08);

export function chime() {
  note(784, 0, 0.25);
  note(1047, 0.09, 0.4);
  vibrate(30);
}

export function fanfare() {
  [523, 659, 784, 1047].forEach((pitch, at) => {
    note(pitch, at * 0.1, 0.3);
  });
  for (const pitch of [784, 1047, 1319]) note(pitch, 0.44, 0.9, 0.09);
  vibrate([60, 40, 60, 40, 220]);
}
