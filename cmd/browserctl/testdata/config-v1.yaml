provider: playwright
executable: /opt/chromium/chrome
channel: chrome
headless: false
noSandbox: true
remote:
  url: wss://browsers.example.com/
  playwright: true
  headers: {X-Team: blue}
  tokenEnv: TEST_VALUE
  perSession: true
navigationTimeout: 20s
actionTimeout: 2s
maxSessions: 4
idleTimeout: 5m
budget: {nodes: 100, chars: 9000, name: 60, text: 90}
diff: true
dialogs: accept
allowedDomains: [example.com, example.org]
resourceDomains: [cdn.example.net]
denyPrivateAddresses: false
proxy: http://proxy.example.com:3128
allowEvaluate: true
secrets:
  password: {env: TEST_VALUE, domains: [example.com]}
uploadDirs: [uploads]
downloadDir: downloads
viewport: 800x600
device: tablet
scale: 2
userAgent: Checker
locale: de-DE
timeZone: Europe/Berlin
dark: true
reducedMotion: true
headers: {X-Test: "1"}
basicAuth: {origin: "https://example.com", username: tester, passwordEnv: TEST_VALUE}
state: ../../testdata/state-v1.json
trace: trace.html
out: artifacts
tools: core
toolPrefix: web_
extract:
  provider: openai-compatible
  model: small
  baseURL: http://localhost:8080/v1
  apiKeyEnv: TEST_VALUE
  maxChars: 5000
  maxTokens: 500
logLevel: warn
