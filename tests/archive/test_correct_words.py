import itertools
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.models import Broadcast, Revision
from archive.transcripts import corrections
from archive.transcripts.lessons import learn_from_corrections
from archive.transcripts.retiming import retimed
from archive.transcripts.revisions import publish, restore
from recognizer.adaptation.confusions import confusion_costs
from recognizer.adaptation.news import stored_confusions
from recognizer.adaptation.phones import pronounce
from recognizer.transcript import Story, Transcript, span, text_of
from retrieval.errors import AirdateError
from retrieval.languages import get_language
from tests.factories import make_broadcast, make_transcript

TEXT = "Mayor Arredondo showed the hollow lens in Tessaly today."


@pytest.fixture
def broadcast(db):
    return make_broadcast(TEXT, heard={"Arredondo": "Arudondo"})


def now(broadcast):
    broadcast.refresh_from_db()
    return broadcast.revisions.get(pk=broadcast.current_id)


def test_a_corrected_word_keeps_its_time(broadcast, editor):
    corrections.edit_words(now(broadcast), editor, 7, 7, "Thessaly")
    word = now(broadcast).transcript.words[7]
    assert (word.text, word.start, word.end) == ("Thessaly", 3.5, 3.9)


def test_two_words_become_one_that_spans_both(broadcast, editor):
    corrections.edit_words(now(broadcast), editor, 4, 5, "HoloLens")
    word = now(broadcast).transcript.words[4]
    assert (word.text, word.start, word.end) == ("HoloLens", 2.0, 2.9)


def test_a_pasted_name_loses_its_unseen_marks(broadcast, editor):
    corrections.edit_words(now(broadcast), editor, 7, 7, "\u200eMu\u0308l\xadler\u200b")
    assert now(broadcast).transcript.words[7].text == "Müller"


def test_the_earlier_revision_stays_as_it_was_and_the_author_is_kept(broadcast, editor):
    made = corrections.edit_words(now(broadcast), editor, 4, 5, "HoloLens")
    assert broadcast.revisions.get(number=1).transcript.text == TEXT
    assert (made.author, made.before, made.after) == (editor, "hollow lens", "HoloLens")


def test_an_edit_survives_a_run_with_other_words_and_borders(broadcast, editor):
    corrections.edit_words(now(broadcast), editor, 4, 5, "HoloLens")
    again = make_transcript("Mayor Arredondo shows the hallo lenz in Tessaly today.")
    again.words = again.first_pass = [replace(w, start=w.start + 0.08, end=w.end + 0.16) for w in again.words]
    publish(broadcast, again)
    assert now(broadcast).transcript.text == "Mayor Arredondo shows the HoloLens in Tessaly today."


SPOKEN = (
    "Good evening. In Texas the police chief Pete Arudondo has um left his post, the school board said today."
)


def delayed(text, seconds):
    transcript = make_transcript(text)
    late = [replace(word, start=word.start + seconds, end=word.end + seconds) for word in transcript.words]
    return replace(transcript, words=late, first_pass=list(late))


def correct(broadcast, editor, wrong, right):
    index = now(broadcast).transcript.text.split().index(wrong)
    corrections.edit_words(now(broadcast), editor, index, index, right)


@pytest.mark.parametrize("lag", [0.3, 2, 9])
@pytest.mark.parametrize(
    "captions",
    [
        "GOOD EVENING IN TEXAS THE POLICE CHIEF PETE Aredondo HAS LEFT HIS POST THE SCHOOL BOARD SAID TODAY",
        "Texas chief Aredondo has left his post, the board said.",
    ],
)
def test_an_edit_of_lagging_captions_finds_its_word_in_the_speech(editor, captions, lag):
    broadcast = make_broadcast()
    publish(broadcast, delayed(captions, lag), Revision.Kind.CAPTIONS)
    correct(broadcast, editor, "Aredondo", "Arredondo")
    publish(broadcast, make_transcript(SPOKEN))
    assert now(broadcast).transcript.text == SPOKEN.replace("Arudondo", "Arredondo")
    assert now(broadcast).transcript.words[8].start == 4
    assert broadcast.revisions.get(number=2).transcript.text == captions.replace("Aredondo", "Arredondo")


def test_edits_go_to_captions_that_lack_their_words_and_come_back(editor):
    broadcast = make_broadcast(SPOKEN)
    for wrong, right in (
        ("Pete", "Peter"),
        ("Arudondo", "Arredondo"),
        ("um", ""),
        ("Arredondo", "Arredondo Jr"),
    ):
        correct(broadcast, editor, wrong, right)
    expected = now(broadcast).transcript.text
    publish(broadcast, delayed(SPOKEN.replace("Pete ", "").replace("um ", ""), 4), Revision.Kind.CAPTIONS)
    assert now(broadcast).transcript.text == expected
    restore(broadcast.revisions.get(number=1), editor, keep_corrections=True)
    assert now(broadcast).transcript.text == expected


def test_a_run_with_the_same_times_copies_no_correction(broadcast, editor):
    correct(broadcast, editor, "Tessaly", "Thessaly")
    publish(broadcast, make_transcript(TEXT))
    assert broadcast.corrections.count() == 1


def test_an_edit_keeps_its_time_among_unrelated_words(broadcast, editor):
    correct(broadcast, editor, "Tessaly", "Thessaly")
    publish(broadcast, make_transcript("Zwei Züge fuhren spät durch Prüm nach Kyll zurück."))
    assert now(broadcast).transcript.text == "Zwei Züge fuhren spät durch Prüm nach Thessaly zurück."


def test_a_rejected_change_stays_rejected(broadcast, editor):
    corrections.reject_change(now(broadcast), editor, 0)
    publish(broadcast, make_transcript(TEXT, heard={"Arredondo": "Arudondo"}))
    assert now(broadcast).transcript.words[1].text == "Arudondo"
    assert now(broadcast).transcript.changes == []


def test_an_accepted_change_keeps_its_source_and_outlives_its_article(broadcast, editor):
    corrections.accept_change(now(broadcast), editor, 0)
    (change,) = now(broadcast).transcript.changes
    assert (change.accepted, change.source_url) == (True, "https://news.example/a")
    publish(broadcast, make_transcript(TEXT.replace("Arredondo", "Arudondo")))
    assert now(broadcast).transcript.text == TEXT


def test_two_editors_in_different_places_both_keep_their_edits(broadcast, editor, administrator):
    seen = now(broadcast)
    corrections.edit_words(seen, editor, 4, 5, "HoloLens")
    corrections.edit_words(seen, administrator, 7, 7, "Thessaly")
    assert now(broadcast).transcript.text == "Mayor Arredondo showed the HoloLens in Thessaly today."


def test_the_second_editor_of_one_word_is_told_of_the_first(broadcast, editor, administrator):
    seen = now(broadcast)
    corrections.edit_words(seen, editor, 7, 7, "Thessaly")
    with pytest.raises(corrections.Conflict, match="“Tessaly” to “Thessaly”"):
        corrections.edit_words(seen, administrator, 7, 7, "Sicily")
    assert now(broadcast).transcript.words[7].text == "Thessaly"


def test_a_rejection_does_not_silently_undo_an_acceptance(broadcast, editor, administrator):
    seen = now(broadcast)
    corrections.accept_change(seen, editor, 0)
    with pytest.raises(corrections.Conflict, match="editor has confirmed “Arredondo”"):
        corrections.reject_change(seen, administrator, 0)
    assert now(broadcast).transcript.text == TEXT


@pytest.mark.parametrize(
    ("first", "last", "text"), [(3, 2, "a"), (-1, 0, "a"), (0, 9, "a"), (0, 0, "a " * 201), (0, 0, "a\0")]
)
def test_an_impossible_edit_is_refused(broadcast, editor, first, last, text):
    with pytest.raises(AirdateError):
        corrections.edit_words(now(broadcast), editor, first, last, text)
    assert now(broadcast).number == 1


def test_edited_stories_survive_and_take_the_new_runs_articles(broadcast, editor):
    corrections.edit_stories(now(broadcast), editor, [(3.0, "Greece"), (0.2, "Mayor")])
    publish(broadcast, make_transcript(TEXT, stories=[Story(0, 2.5, "a", [1]), Story(2.5, 4.5, "b", [2])]))
    assert now(broadcast).transcript.stories == [Story(0, 3, "Mayor", [1]), Story(3, 4.5, "Greece", [2])]


@pytest.mark.parametrize("starts", [(-2, -1), (0, 4.5), (1, 1)])
def test_impossible_stories_are_refused(broadcast, editor, starts):
    with pytest.raises(AirdateError):
        corrections.edit_stories(now(broadcast), editor, [(start, "Title") for start in starts])


def test_a_new_story_gets_its_still(broadcast, editor):
    Broadcast.objects.update(has_video=True, playback="playback-1.mp4")
    corrections.edit_stories(now(broadcast), editor, [(0, "Mayor"), (3, "Greece")])
    assert broadcast.jobs.live().get().kind == "thumbnails"


def test_stories_edited_meanwhile_are_not_overwritten(broadcast, editor):
    seen = now(broadcast)
    corrections.edit_stories(seen, editor, [(0, "Mine")])
    with pytest.raises(corrections.Conflict):
        corrections.edit_stories(seen, editor, [(0, "Theirs")])


@pytest.mark.parametrize(("keep", "word"), [(True, "Thessaly"), (False, "Tessaly")])
def test_restoring_brings_back_a_run_with_or_without_later_corrections(broadcast, editor, keep, word):
    publish(broadcast, make_transcript(TEXT.replace("Mayor", "Major")))
    corrections.edit_words(now(broadcast), editor, 7, 7, "Thessaly")
    restore(broadcast.revisions.get(number=1), editor, keep)
    assert now(broadcast).transcript.text == TEXT.replace("Tessaly", word)


def test_restoring_brings_back_the_language_and_the_track_of_the_run(broadcast, editor):
    publish(broadcast, make_transcript("Guten Abend.", "de"), details={"track": 2})
    for number, sound in ((2, ("de", 2)), (1, ("en", None))):
        restore(broadcast.revisions.get(number=number), editor, keep_corrections=False)
        assert Broadcast.objects.values_list("language", "audio_track").get() == sound
        assert broadcast.jobs.live().get().kind == "playback"


words = st.lists(st.sampled_from(["a", "bb", "ccc", "dddd"]), max_size=6)


@given(old=words.filter(bool), new=words)
def test_typed_words_fill_the_old_time_in_order(old, new):
    before = make_transcript(" ".join(old)).words
    after = retimed(before, new)
    assert [word.text for word in after] == new
    assert all(before[0].start <= word.start < word.end <= before[-1].end for word in after)
    assert all(one.end <= other.start for one, other in itertools.pairwise(after))


@given(edits=st.lists(st.tuples(st.integers(0, 20), st.integers(0, 2), words), max_size=4))
def test_edits_read_as_typed_and_differ_from_the_first_pass_only_by_changes(editor, edits):
    broadcast, expected = make_broadcast(TEXT, heard={"Arredondo": "Arudondo"}), TEXT.split()
    for first, more, texts in edits:
        if expected:
            first %= len(expected)
            last = min(first + more, len(expected) - 1)
            corrections.edit_words(now(broadcast), editor, first, last, " ".join(texts))
            expected[first : last + 1] = texts
    transcript = now(broadcast).transcript
    assert transcript.text.split() == expected
    replayed = [word.text for word in transcript.first_pass]
    for change in reversed(transcript.changes):
        place = span(transcript.first_pass, change.start, change.end)
        assert text_of(transcript.first_pass[place]) == change.before
        replayed[place] = change.after.split()
    assert replayed == expected


@given(
    edits=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 2), words), max_size=4),
    lag=st.floats(0, 10).map(lambda seconds: round(seconds, 2)),
)
def test_any_edits_read_the_same_on_the_same_words_at_other_times(editor, edits, lag):
    broadcast = make_broadcast(SPOKEN)
    for first, more, texts in edits:
        count = len(now(broadcast).transcript.words)
        last = min(first % count + more, count - 1)
        corrections.edit_words(now(broadcast), editor, first % count, last, " ".join(texts))
    expected = now(broadcast).transcript.text
    assert publish(broadcast, delayed(SPOKEN, lag)).transcript.text == expected


def test_a_transcript_is_stored_whole():
    transcript = make_transcript(TEXT, heard={"Arredondo": "Arudondo"}, stories=[Story(0, 4, "Ünï", [3])])
    assert Transcript.unpack(transcript.pack()) == transcript


def test_corrections_teach_the_second_pass_which_sounds_are_confused(editor):
    def cost(heard, said):
        phones = [ord(pronounce([word], english)[0][0]) for word in (heard, said)]
        return confusion_costs(stored_confusions(english))[*phones]

    english, broadcast = get_language("en"), make_broadcast("Pale spoke.")
    before = cost("pale", "veil")
    corrections.edit_words(broadcast.current, editor, 0, 0, "Vale")
    learn_from_corrections()
    assert cost("pale", "veil") < before
