// What the build has drawn for sliders and variants. It loads when it is first asked for.
(() => {
  const loaded = {};
  chalkup.addStates = (name, states) => (loaded[name] = states);
  chalkup.states = {
    loaded,
    async load(name) {
      if (!loaded[name]) await chalkup.load(`states/${name}.js`);
      return loaded[name];
    },
    stateOf: (piece, positions, labels) =>
      piece.uses.reduce((index, at) => index * labels[at].length + positions[at], 0),
    // The inverse of `pack` in lesson/packing.py.
    htmlOf({ shapes, fragments, states }, state, { strings }) {
      const fragment = fragments[states[state]];
      return shapes[fragment[0]].map((n) => strings[n < 0 ? fragment[-n] : n]).join("");
    },
  };
})();
