// The forms that one word takes in each language. Words come here without capitals or accents.
(() => {
  const { ungrouped } = chalkup.searchWords;
  const ENDINGS = {
    en: /(?:ications?|ations?|ions?|ing|ied|ies|ices|ily|ly|ed|e[nrs]|[ie]x|[aeyos])$/,
    de: /(?:ung(?:en)?|izen|ices|ix|e?ste?|te?n?|ern|e[mnrst]?|[ns])$/,
    es: /(?:acion(?:es)?|mente|[ai]d[ao]s?|ando|iendo|[aei]r|[ae]n|[cz](?:es)?|[aeo]s?|s)$/,
    fr: /(?:ations?|ements?|ees?|e[rz]|ent|ant|aux|ale?s?|ives?|ifs?|euses?|eux|es?|[sx])$/,
    it: /(?:azion[ei]|mente|[aei]re|[aiu]t[aeio]|ando|endo|h?[ei]|[ao])$/,
    nl: /(?:ing(?:en)?|heden|heid|en|[des]|t)$/,
    pt: /(?:acao|acoes|mente|[ai]d[ao]s?|[aei]ndo|[aei]r|[ae]m|oes|ao|ns|[aeo]s?|is|[lms])$/,
    ru: /(?:[аяыи]ми|[ое]го|[ое]му|[аеиоыя]ть|[аяыи]х|[аяоеыи]м|[ое]в|[аеиоуыьюя]{1,2})$/,
    ar: /(?:ات|ان|ون|ين|ها|هم|يه|ه|ي|ت|ا)$/,
  };
  const SHORTEST = { ar: 2 };
  // Arabic and Hebrew join "and", "the" and prepositions to the front of a word.
  const PREFIXES = [
    /^[وف](?=...)/,
    /^[وف]?[بكل](?=...)/,
    /^[وف]?(?:[بك]?ال|لل)(?=..)/,
    /^ו?[הבכלמש]?(?=...)/,
  ];
  const COMPOUNDING = ["da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv"];

  function spellings(word, language) {
    if (word[0] > "\u058f") return [word, ...PREFIXES.map((prefix) => word.replace(prefix, ""))];
    // Without the keys for them, ä, ö and ü are typed ae, oe and ue.
    return language === "de" ? [word, word.replace(/([aou])e/g, "$1")] : [word];
  }

  // Two words are forms of one another if they share a stem.
  function stems(word, language) {
    if (/^[\d.,]+$/.test(word)) {
      const plain = ungrouped(word).replace(",", ".");
      return [word, plain, plain.replace(/\.0+$/, "")];
    }
    const ending = ENDINGS[language];
    const cut = (whole) => (ending ? whole.replace(ending, "").replace(/(\D)\1$/, "$1") : whole);
    const wholes = spellings(word, language);
    const shortened = wholes.flatMap((whole) => [cut(whole), cut(cut(whole))]);
    const least = SHORTEST[language] ?? 3;
    return [...new Set([...wholes, ...shortened.filter((stem) => stem.length >= least)])];
  }

  chalkup.searchForms = { stems, joinsWords: (language) => COMPOUNDING.includes(language) };
})();
