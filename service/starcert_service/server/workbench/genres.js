// What each genre declares: the keys of its record, and what a cell may hold. A test keeps it true.

export const GENRES = {
  "akari": {"title": "Akari", "keys": ["grid"], "pattern": "#|[0-4]"},
  "hashi": {"title": "Hashi", "keys": ["grid"], "pattern": "[0-8]|\\?"},
  "heyawake": {"title": "Heyawake", "keys": ["grid", "regions"], "pattern": "0|[1-9][0-9]{0,3}"},
  "hitori": {"title": "Hitori", "keys": ["grid"], "pattern": "0|[1-9][0-9]{0,3}"},
  "kakuro": {"title": "Kakuro", "keys": ["grid"], "pattern": "#|[1-9][0-9]?,|,[1-9][0-9]?|[1-9][0-9]?,[1-9][0-9]?"},
  "lits": {"title": "LITS", "keys": ["regions"], "pattern": ""},
  "masyu": {"title": "Masyu", "keys": ["grid"], "pattern": "[wb]"},
  "nonogram": {"title": "Nonogram", "keys": ["row_runs", "column_runs"], "pattern": ""},
  "nurikabe": {"title": "Nurikabe", "keys": ["grid"], "pattern": "[1-9][0-9]{0,3}|\\?"},
  "shikaku": {"title": "Shikaku", "keys": ["grid"], "pattern": "[1-9][0-9]{0,3}|\\?"},
  "slitherlink": {"title": "Slitherlink", "keys": ["grid"], "pattern": "[0-4]"},
  "yajilin": {"title": "Yajilin", "keys": ["grid"], "pattern": "(0|[1-9][0-9]{0,3})[nswe]|\\?"}
};
