"""The voters on whether a capitalised phrase is meant as a defined term."""

from collections.abc import Callable
from typing import NamedTuple

from stetline.contract.terms import phrase_signs as signs
from stetline.contract.terms.index import root, stem
from stetline.contract.terms.phrase_facts import RECURRENCES, Facts, is_usually_defined
from stetline.contract.terms.phrases import Phrase
from stetline.contract.terms.word_lists import keys_in, stems_in


class PhraseVoter(NamedTuple):
    name: str
    title: str
    reason: str
    when: Callable[[Phrase, Facts], object]


VOTERS = (
    PhraseVoter(
        "capitals",
        "Capitals alone",
        "Most capitalised words that have no definition are names.",
        lambda phrase, facts: True,
    ),
    PhraseVoter(
        "after-determiner",
        "After “the” or “any”",
        "A word such as “the”, “any” or a number introduces it, as it would a term.",
        lambda phrase, facts: signs.DETERMINER.search(phrase.before),
    ),
    PhraseVoter(
        "one-of-many",
        "One of a kind",
        "“A”, “any” or “each” shows that it is a kind of thing, and no name.",
        lambda phrase, facts: (
            len(phrase.key) > 1
            and signs.INDEFINITE.search(phrase.before)
            and not signs.is_introduced(phrase, facts)
        ),
    ),
    PhraseVoter(
        "several-words",
        "Several capitals",
        "Two or more capitals in a row are seldom an accident.",
        lambda phrase, facts: sum(word[0].isupper() for word in phrase.words) > 1,
    ),
    PhraseVoter(
        "recurs",
        "Used again and again",
        "It has its capitals in mid-sentence at least three times.",
        lambda phrase, facts: facts.counts[phrase.key] >= RECURRENCES,
    ),
    PhraseVoter(
        "constant",
        "In constant use",
        "It has several capitals, and has them at least six times.",
        lambda phrase, facts: len(phrase.key) > 1 and facts.counts[phrase.key] >= signs.CONSTANT,
    ),
    PhraseVoter(
        "role",
        "Usually defined",
        "Contracts nearly always define it, so it may be left from a precedent.",
        lambda phrase, facts: is_usually_defined(phrase),
    ),
    PhraseVoter(
        "term-ending",
        "Ends as terms do",
        "It ends in a word such as “Date”, “Fee” or “Event”, and means little if undefined.",
        lambda phrase, facts: len(phrase.key) > 1 and phrase.key[-1] in stems_in("term-endings"),
    ),
    PhraseVoter(
        "thing-ending",
        "Ends in a kind of thing",
        "It ends in a word such as “Report” or “Site”, though it may explain itself.",
        lambda phrase, facts: len(phrase.key) > 1 and phrase.key[-1] in stems_in("thing-endings"),
    ),
    PhraseVoter(
        "twin",
        "Nearly a defined term",
        "A defined term has the same words in another order, or all but one of them.",
        signs.is_a_twin,
    ),
    PhraseVoter(
        "like-a-defined-term",
        "Like a defined term",
        "It ends in the same word as a term that is defined.",
        lambda phrase, facts: len(phrase.key) > 1 and phrase.key[-1] in facts.last_words,
    ),
    PhraseVoter(
        "acts-or-owns",
        "Acts or owns",
        "“Shall”, “may” or a possessive follows it, as it would a party.",
        lambda phrase, facts: signs.ACTS.match(phrase.after),
    ),
    PhraseVoter(
        "not-prose",
        "Not in prose",
        "Headings, captions, addresses and signature blocks have capitals anyway.",
        signs.is_in_heading,
    ),
    PhraseVoter(
        "cut-off",
        "Cut off",
        "The paragraph breaks off after it, so the rest of it may be on the next page.",
        lambda phrase, facts: not phrase.after.strip(),
    ),
    PhraseVoter(
        "all-capitals",
        "All in capitals",
        "It is an abbreviation, or part of a passage in capitals.",
        lambda phrase, facts: any(word[:2].isupper() for word in phrase.undefined),
    ),
    PhraseVoter(
        "unknown-word",
        "A proper name",
        "One of its words is not an ordinary English word.",
        lambda phrase, facts: not all(map(signs.is_ordinary, phrase.undefined)),
    ),
    PhraseVoter(
        "name-word",
        "A law, body or office",
        "It holds a word such as “Act”, “Court” or “Officer”.",
        signs.names_a_body,
    ),
    PhraseVoter(
        "place-word",
        "A place",
        "It holds a word such as “Street”, “County” or “United”.",
        lambda phrase, facts: not stems_in("place-words").isdisjoint(map(stem, phrase.undefined)),
    ),
    PhraseVoter(
        "familiar-name",
        "A familiar name",
        "It is a name that every reader knows, such as “Social Security”.",
        lambda phrase, facts: {phrase.key, phrase.key[1:]} & keys_in("familiar-names"),
    ),
    PhraseVoter(
        "published",
        "A published price or rate",
        "It is a price or a rate that is said to be published, or that bears a market's name.",
        signs.is_published,
    ),
    PhraseVoter(
        "long-name",
        "Too long for a term",
        "So many capitals in a row are most often a title.",
        lambda phrase, facts: len(phrase.words) > signs.LONGEST_TERM,
    ),
    PhraseVoter(
        "name-ending",
        "The name of a document or business",
        "It ends in a word such as “Agreement”, “Rules” or “Bank”.",
        signs.is_name_ending,
    ),
    PhraseVoter(
        "odd-ending",
        "Does not end as terms do",
        "Its last word ends no term, here or commonly, so it may be a product's or a firm's name.",
        signs.ends_unlike_a_term,
    ),
    PhraseVoter(
        "customary",
        "Capitalised by custom",
        "It is a word such as “Party”, or another form of a defined term.",
        lambda phrase, facts: (
            (len(phrase.key) == 1 and phrase.key[0] in stems_in("customary"))
            or root(phrase.key) in facts.roots
        ),
    ),
    PhraseVoter(
        "heading",
        "Also a heading",
        "A heading has these words, and its clause may explain them.",
        lambda phrase, facts: phrase.key in facts.headings,
    ),
    PhraseVoter(
        "label",
        "Also a label",
        "A cover page, a form or a signature block has these words as a label.",
        lambda phrase, facts: phrase.key in facts.labels,
    ),
    PhraseVoter(
        "quoted",
        "In quotation marks",
        "It stands in quotation marks somewhere, which may be meant to define it.",
        lambda phrase, facts: phrase.key in facts.quoted,
    ),
    PhraseVoter(
        "numbered",
        "Has a number",
        "A number or a letter follows it, as in “Phase 2”.",
        signs.is_numbered,
    ),
    PhraseVoter(
        "explained",
        "Explained in place",
        "It is given a date, a short name or a source, or is itself a term's meaning.",
        lambda phrase, facts: phrase.key in facts.explained or signs.MEANT.search(phrase.before),
    ),
    PhraseVoter(
        "stated",
        "Defined in plain words",
        "A sentence gives its meaning or its value, though without quotation marks.",
        lambda phrase, facts: phrase.key in facts.stated or signs.is_a_measure(phrase, facts),
    ),
    PhraseVoter(
        "shortened",
        "Short for a term",
        "It is the end of a longer term that is defined.",
        lambda phrase, facts: phrase.key in facts.endings,
    ),
    PhraseVoter(
        "introduced",
        "Brought in with “a”",
        "It is seldom used, and “a” does not suppose that the reader knows it.",
        signs.is_introduced,
    ),
    PhraseVoter(
        "own-thing",
        "Someone's own",
        "It is seldom used and follows a possessive, as a firm's name for a post or a unit does.",
        signs.is_a_partys_own,
    ),
    PhraseVoter(
        "source",
        "A paper's title",
        "It is seldom used, and something is said to be set out in it.",
        signs.names_a_source,
    ),
    PhraseVoter(
        "legend",
        "In a legend",
        "It stands in a filing's legend, or in a line that is repeated from page to page.",
        signs.is_in_legend,
    ),
    PhraseVoter(
        "described",
        "Described somewhere",
        "A sentence says what it is, or sends the reader to an attachment for it.",
        lambda phrase, facts: phrase.key in facts.described,
    ),
    PhraseVoter(
        "qualifier",
        "Names a thing",
        "A word such as “system”, “page” or “insurance” follows it, so it says which one.",
        lambda phrase, facts: signs.NAMED_THING.match(phrase.after),
    ),
    PhraseVoter(
        "owned-by-a-name",
        "Follows a name",
        "The possessive of a name stands before it, as in the title of a firm or its product.",
        signs.is_owned_by_a_name,
    ),
    PhraseVoter(
        "post",
        "Someone's post",
        "It is a post that someone holds or reports to.",
        lambda phrase, facts: phrase.key[:2] == ("head", "of") or signs.POST.search(phrase.before),
    ),
    PhraseVoter(
        "in-a-title",
        "Part of a longer name",
        "“And”, “of” or “for” joins it to more capitals.",
        signs.is_in_title,
    ),
    PhraseVoter(
        "everyday-word",
        "Also in lower case",
        "The document has this single word in lower case too.",
        lambda phrase, facts: (
            len(phrase.key) == 1
            and phrase.words[0].lower() in facts.index.lower_case
            and not is_usually_defined(phrase)
        ),
    ),
    PhraseVoter(
        "plain-words",
        "Explains itself",
        "It is seldom used, and the document has each of its words in lower case too.",
        signs.explains_itself,
    ),
    PhraseVoter(
        "term-and-word",
        "A term and a word",
        "It starts with a defined term, and the rest may be plain English.",
        lambda phrase, facts: phrase.words[0] != phrase.undefined[0],
    ),
)
