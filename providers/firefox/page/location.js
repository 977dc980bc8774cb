// Firefox's own override of the location reaches only the frames in a tab's own process.

/** @param {{latitude: number, longitude: number, accuracy: number}} place */
function locateFrame(place) {
  if (window === top) return;
  const coords = { ...place, altitude: null, altitudeAccuracy: null, heading: null, speed: null };
  const { prototype } = /** @type {any} */ (window).Geolocation;
  for (const name of ['getCurrentPosition', 'watchPosition']) {
    // The browser still decides whether the frame may ask, and then finds no position.
    prototype[name] = new Proxy(prototype[name], {
      apply: (native, self, [found, failed, options]) => native.call(self, found, (/** @type {GeolocationPositionError} */ error) =>
        error.code === error.POSITION_UNAVAILABLE ? found({ coords, timestamp: Date.now() }) : failed?.(error), options),
    });
  }
}
