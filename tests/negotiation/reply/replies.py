"""Makes replies for the tests."""

from stetline.api.reviewing import review_diff
from stetline.negotiation.answers import Answer, Decision, Position
from stetline.negotiation.reply.making import make_reply
from stetline.redline.options import RedlineOptions

US = RedlineOptions("Us")
ACCEPT, REJECT = Answer(Decision.ACCEPTED), Answer(Decision.REJECT)


def replied(diff, answers, options=US, **rest):
    return make_reply(review_diff(diff, proofreading=None), Position(answers, **rest), options)


def rejecting(diff, changes, options=US):
    """With all the other changes accepted."""
    answers = {at: REJECT if at in changes else ACCEPT for at in range(len(diff.changes))}
    return replied(diff, answers, options)
