// WebRTC sends UDP and looks up names on its own, past any proxy. Under a
// network policy, pages get a browser that does not have it.
for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
