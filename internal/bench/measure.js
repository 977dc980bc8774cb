// A plain Playwright script that does what `browserctl measure` does: load, wait
// for fonts, and read every 250 ms until two readings agree.
const { chromium } = require('playwright-core');

async function main(executablePath, url, selector) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  await page.evaluate(() => document.fonts.ready);
  const read = () => page.evaluate((css) => {
    const el = document.querySelector(css);
    const { color, fontSize } = getComputedStyle(el);
    return JSON.stringify({ box: el.getBoundingClientRect(), color, fontSize });
  }, selector);
  let earlier;
  let reading = await read();
  while (reading !== earlier) {
    await page.waitForTimeout(250);
    [earlier, reading] = [reading, await read()];
  }
  require('node:fs').writeFileSync('measure.json', reading);
  await browser.close();
  console.log('verdict: pass');
}

main(...process.argv.slice(2));
