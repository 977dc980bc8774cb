// Stands in for the Playwright driver's cli.js, to do what playwright-go has no
// options for without touching the environment of the Go program.
const settings = JSON.parse(require('node:fs').readFileSync(`${__dirname}/settings.json`, 'utf8'));

if (process.argv.includes('--version')) {
  // Go has checked the real version; loading the driver to ask takes half a second.
  console.log(settings.version);
} else {
  Object.assign(process.env, settings.env);
  // A font that never loads must not cost us the screenshot.
  process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = '1';
  // Each side learns of the other's death when this connection ends.
  require('node:net').connect(settings.lifeline, '127.0.0.1').on('error', () => {}).on('close', () => process.exit()).resume().unref();
  require('node:fs').writeFileSync(`${__dirname}/pid`, `${process.pid}`);
  require(settings.cli);
}
