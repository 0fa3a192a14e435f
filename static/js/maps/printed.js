// Finds the grid printed on a picture, near to one that was drawn by hand.

const LONGEST_SIDE = 2400;
// How far off a hand may be: in the size of a square, and in squares.
const SIZE_ERROR = 0.08;
const PLACE_ERROR = 0.2;
// How many standard deviations above the other fits the best must stand, for it to be a grid at all.
const CONVINCING = 4.5;

function pixelsOf(picture) {
  const { width, height } = picture.viewBox.baseVal;
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * shrink, height: height * shrink });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  for (const tile of picture.children) {
    context.drawImage(tile, ...["x", "y", "width", "height"].map((name) => tile[name].baseVal.value * shrink));
  }
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

// For each column and each row of pixels, how much lighter it is than those on either side.
function ridgesOf({ data, width, height }, gap) {
  const [columns, rows] = [new Float64Array(width), new Float64Array(height)];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const light = data[at] + data[at + 1] + data[at + 2];
      columns[x] += light / height;
      rows[y] += light / width;
    }
  }
  return [columns, rows].map((line) => line.map((light, at) => 2 * light - line[at - gap] - line[at + gap] || 0));
}

// Each place near `start` for lines a side apart, and how well they then fall on ridges.
function combs(ridges, side, start) {
  const found = [];
  for (let first = start - side * PLACE_ERROR; first <= start + side * PLACE_ERROR; first += 0.5) {
    let sum = 0;
    for (let at = ((first % side) + side) % side; at < ridges.length; at += side) sum += ridges[Math.floor(at)];
    found.push({ first, fit: Math.abs(sum) });
  }
  return found;
}

const bestOf = (all) => all.reduce((best, each) => (each.fit > best.fit ? each : best));

// Takes and returns a corner and the side of a square, as shares of the picture's width. Returns nothing if no grid shows.
export function printedGrid(picture, drawn) {
  const pixels = pixelsOf(picture);
  const [x, y, guess] = [drawn.x, drawn.y, drawn.side].map((share) => share * pixels.width);
  if (guess < 8) return null;
  const ridges = ridgesOf(pixels, Math.max(2, Math.round(guess / 20)));
  const fits = [];
  let [squares, tried] = [0, 0];
  for (let side = guess * (1 - SIZE_ERROR); side <= guess * (1 + SIZE_ERROR); side += guess / pixels.width / 2) {
    const axes = [combs(ridges[0], side, x), combs(ridges[1], side, y)];
    const [across, down] = axes.map(bestOf);
    for (const { fit } of axes.flat()) [squares, tried] = [squares + fit ** 2, tried + 1];
    fits.push({ side, x: across.first, y: down.first, fit: across.fit + down.fit });
  }
  const best = bestOf(fits);
  if (!(best.fit > CONVINCING * Math.sqrt((2 * squares) / tried))) return null;
  return { x: best.x / pixels.width, y: best.y / pixels.width, side: best.side / pixels.width };
}
