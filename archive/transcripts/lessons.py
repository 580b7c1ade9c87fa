"""What editors' corrections teach the second pass: which sounds the first pass takes for which."""

from itertools import groupby

from archive.models import Broadcast, Correction
from recognizer.evaluation.learning import learn_confusions
from retrieval.languages import get_language

MOST_BROADCASTS = 200


def learn_from_corrections() -> None:
    edits = Correction.objects.filter(kind=Correction.Kind.EDIT)
    corrected = Broadcast.objects.filter(pk__in=edits.values("broadcast"), current__isnull=False)
    newest = sorted(corrected.order_by("-pk")[:MOST_BROADCASTS], key=_group)
    for group, broadcasts in groupby(newest, _group):
        transcripts = (broadcast.current.transcript for broadcast in broadcasts if broadcast.current)
        texts = ((transcript.first_pass_text, transcript.text) for transcript in transcripts)
        learn_confusions(get_language(group), "corrections", texts)


def _group(broadcast: Broadcast) -> str:
    return get_language(broadcast.language).group
