import html
import json
import unicodedata
from email.message import Message

import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.exports.cues import LINE_LETTERS, cues
from archive.exports.formats import WORD_JOINER, render
from archive.exports.paragraphs import sections
from archive.transcripts.revisions import publish
from recognizer.transcript import Gap, Story, Transcript, Word
from tests.factories import make_broadcast, make_transcript

MARKUP = ["<b>bold</b>", r"{\an8}", "-->", "00:00:01,000", "&amp;", "a\n\nb", r"\N", "NOTE"]
TEXTS = st.sampled_from(["the", "ferry", "Sunday.", "U.S.", "Đoković,", "Donaudampfschifffahrt", *MARKUP])


@st.composite
def transcripts(draw):
    words, time = [], 0.0
    for text, pause in draw(st.lists(st.tuples(TEXTS, st.sampled_from([0, 0, 0.1, 0.8, 3])), max_size=120)):
        words.append(Word(text, round(time + pause, 2), time := round(time + pause + 0.3, 2)))
    moments = st.lists(st.floats(0, time + 5), max_size=4, unique=True)
    stories = [Story(start, start + 1) for start in draw(moments)]
    return Transcript("en", time, words, words, [], stories, [Gap(at, at + 1) for at in draw(moments)])


def download(client, broadcast, file_format, **query):
    return client.get(f"/broadcasts/{broadcast.pk}/transcript.{file_format}", query)


@given(transcripts())
def test_paragraphs_hold_every_word_and_gap_once(transcript):
    parts = [part for section in sections(transcript) for part in section.parts]
    indexes = [index for part in parts if isinstance(part, range) for index in part]
    assert indexes == list(range(len(transcript.words)))
    assert [part for part in parts if isinstance(part, Gap)] == sorted(transcript.gaps, key=lambda g: g.start)


@given(transcripts())
def test_subtitles_have_two_lines_at_most_and_never_overlap(transcript):
    previous_end = 0
    for cue in cues(transcript.words):
        assert previous_end <= cue.start < cue.end
        assert cue.text.count("\n") <= 1
        assert len(cue.text) <= 2 * LINE_LETTERS
        previous_end = cue.end


@given(transcripts())
def test_another_reader_of_srt_finds_the_same_words(transcript):
    events = pysubs2.SSAFile.from_string(render(transcript, "srt"), "srt")
    read = " ".join(event.plaintext for event in events).replace(WORD_JOINER, "")
    assert unicodedata.normalize("NFKC", read).split() == transcript.text.split()


@given(transcripts())
def test_no_word_becomes_a_tag_or_a_cue_in_vtt(transcript):
    header, *blocks = render(transcript, "vtt").strip().split("\n\n")
    texts = [block.split("\n", 1)[1] for block in blocks]
    assert header == "WEBVTT"
    assert not any("<" in text or "-->" in text for text in texts)
    assert html.unescape(" ".join(texts)).split() == transcript.text.split()


def test_each_format_is_downloaded(as_reader):
    broadcast = make_broadcast("The ferry returned. It was late.")
    files = {name: download(as_reader, broadcast, name).text for name in ("txt", "srt", "vtt", "json")}
    assert files["txt"] == "[0:00 Top story]\n\nThe ferry returned. It was late.\n"
    assert files["srt"].startswith("1\n00:00:00,000 --> 00:00:01,400\nThe ferry returned.\n\n2\n")
    assert files["vtt"].endswith("00:00:01.500 --> 00:00:02.900\nIt was late.\n\n")
    assert json.loads(files["json"])["words"][1] == {
        "text": "ferry",
        "start": 0.5,
        "end": 0.9,
        "confidence": 0.95,
    }


def test_plain_text_says_what_is_missing():
    transcript = make_transcript("one two", gaps=[Gap(0.45, 65)], stories=[])
    assert render(transcript, "txt") == "one\n\n[Not transcribed, 0:00–1:05]\n\ntwo\n"


def test_an_earlier_revision_can_be_downloaded(as_reader):
    broadcast = make_broadcast("old words")
    publish(broadcast, make_transcript("new words"))
    assert "old words" in download(as_reader, broadcast, "txt", revision=1).text
    assert "new words" in download(as_reader, broadcast, "txt").text


def test_a_title_cannot_break_out_of_the_file_name(as_reader):
    broadcast = make_broadcast("words", title='../Вести "u 8"\r\nSet-Cookie: a=b')
    header = Message()
    header["Content-Disposition"] = download(as_reader, broadcast, "srt")["Content-Disposition"]
    assert header.get_filename() == "2024-07-01-вести-u-8-set-cookie-ab-r1.srt"


@pytest.mark.parametrize(("text", "file_format"), [(None, "txt"), ("words", "docx")])
def test_a_missing_transcript_or_format_is_not_found(as_reader, text, file_format):
    assert download(as_reader, make_broadcast(text), file_format).status_code == 404
