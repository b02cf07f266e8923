"""A reader returns a `Draft` of a graph. These modules choose its costs, directions and layout."""

from solver.formats.drafts.costs import COST_WORDS, ESTIMATE, NONE, AmbiguousCost, Costs, shown
from solver.formats.drafts.draft import ONLY_NODES, Draft, Link, check_size, lowered, with_text_keys
