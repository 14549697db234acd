// A sound and a buzz when something new is asked of this seat. Loaded only once it is switched on.

const NOTES = [659, 880]; // Hz
let audio = null;
let asked = new Set();

// A card may stay while its question changes, as from one round to the next.
function questions() {
  const cards = [...document.querySelectorAll(".card.ask, .card.mine")];
  const words = (card) => [".eyebrow", "h2"].map((part) => card.querySelector(part)?.textContent);
  return new Set(cards.map((card) => [card.id, ...words(card)].join("\n")));
}

// Browsers allow sound only after a tap, and phones take that back when the page is left.
function wake() {
  audio ??= new AudioContext();
  return audio.resume();
}

function ring() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([120, 80, 120]);
  // Notes given to a context that is held would all sound at the next tap.
  if (audio?.state !== "running") return;
  NOTES.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.16;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.3, at + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  });
}

// What is on the page already has been seen. With `sample`, it rings once to show how it sounds.
export function start(sample) {
  asked = questions();
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
  if (sample) wake().then(ring);
}

export function hear(frame) {
  const before = asked;
  asked = questions();
  // Nobody needs telling of what their own tap has brought.
  if (!frame.ack && [...asked].some((question) => !before.has(question))) ring();
}
