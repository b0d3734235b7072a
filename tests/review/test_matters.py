from dataclasses import replace

import pytest

from stetline.review.tags import MATTERS, rank
from tests.review.test_tags import changes


@pytest.mark.parametrize(
    ("text", "matters"),
    [
        ("[Texas|Nevada] law governs this Lease.", "governing-law"),
        ("This Deed is subject to [Dutch|Danish] law.", "governing-law"),
        ("It is governed by [Irish|Scots] law, and the courts of Cork hear it.", "governing-law"),
        ("It is governed by Irish law, and the courts of [Cork|Perth] hear it.", "forum"),
        ("Disputes go to arbitration under the [ICC|LCIA] Rules.", "forum"),
        ("Any suit must be brought in [Austin|Reno].", "forum"),
        ("The Leeds courts have [|non-]exclusive jurisdiction.", "forum exclusivity"),
        ("Owner names Agent as its [sole|preferred] broker.", "exclusivity"),
        ("Buyer buys its steel [|only ]from Seller.", "exclusivity logic"),
        ("Buyer decides in its [|sole ]discretion.", ""),
        ("Prices are [inclusive|exclusive] of tax.", ""),
        ("Dealer may market the Goods in Peru[| and Chile].", "territory"),
        ("She shall not work for a rival in [Leeds|Yorkshire].", "territory"),
        ("She shall not compete within [5|50] miles of the shop.", "territory"),
        ("Data is stored only in the [EEA|United States].", "territory"),
        ("Birch is a [Delaware|Nevada] corporation that sells tea.", ""),
        ("The rights are set out in Schedule [2|3].", ""),
        ("Carrier is responsible for [all|direct] losses of Shipper.", "liability"),
        ("Its liability shall not exceed [$5|$50].", "liability"),
        ("Oak is a limited liability company of [good|high] standing.", ""),
        ("Lessee shall hold Lessor harmless from [fines|penalties].", "indemnity"),
        ("Lessee shall indemnify Lessor for costs and [fees|liabilities].", "indemnity"),
        ("To Seller's knowledge[| after due inquiry], the roof is sound.", "knowledge"),
        ("It has not [|knowingly ]infringed a patent.", "knowledge"),
        ("Rent is due when the keys [and|or] the plans arrive.", "logic"),
        ("It needs the vote of [any|all] of the Lenders.", "logic"),
        ("Rent is due monthly[|, unless the shop is shut].", "logic"),
        ("It sells tea[| and coffee] there.", ""),
        ("Tenant may not sublet without [|written ]consent.", "assignment"),
        ("Buyer may transfer its rights to [a subsidiary|anyone].", "assignment"),
        ("Either side may end this Agreement on [30|90] days' notice.", "termination"),
        ("Seller shall [take reasonable steps to |]obtain the permit.", "efforts"),
        ("Seller shall use best efforts to deliver in [5|9] days.", ""),
        ("9. Limitation of Liability¶9.1 The ceiling is the [yearly|monthly] fee.", "liability"),
        ("9. Termination¶9.1 Notice is given by [post|email].", "termination"),
        ("9. Governing Law¶9.1 It is ours.¶Signed by [Ann|Bob] Reed", ""),
        ("[|(b) ]The Seller is liable.", ""),
        ("The cap does not apply to [fraud|theft].", "liability"),
        ("The terms of this Deed are subject to [Manx|Jersey] law.", "governing-law"),
        ("Broker is the [only|preferred] letting agent.", "exclusivity"),
        ("Agent shall make Owner whole for [stated|proven] fines.", "indemnity"),
        ("A [merger|sale] is a transfer of this Lease.", "assignment"),
        ("Owner may forfeit this Lease for [late|short] payment.", "termination"),
        ("Oak may dismiss the Executive for [theft|lateness].", "termination"),
        ("Provider [shall|may] assign more staff to the work.", ""),
        ("The parties choose [Greek|Czech] law.", "governing-law"),
        ("Dealer may sell [inside|outside] the Territory.", "territory"),
        ("It starts now. [|Tenant shall indemnify Owner unless Owner errs.]", "indemnity"),
        ("Tenant shall indemnify Owner against [the|such] claims.", ""),
        ("Tenant shall indemnify [Owner's|Owner’s] staff.", ""),
        ("Oak (the “[Seller|Vendor]”) sells.¶The [Seller|Vendor] is liable for loss.", ""),
    ],
)
def test_a_change_is_tagged_with_what_it_is_about(text, matters):
    assert {t for change in changes(text) for t in change.tags} & MATTERS == set(matters.split())


@pytest.mark.parametrize("name", ["[Organisation {}]", "Phase {}", "[Party name {}]"])
def test_a_number_that_tells_one_name_from_another_is_no_amount(reviewed, name):
    review = reviewed(*([f"It is sent to {name.format(n)} by post."] for n in (1, 2)))
    assert [change.tags for change in review.diff.changes] == [()]


def test_a_turn_is_ranked_by_its_matters_and_a_footer_comes_after_the_terms():
    text = (
        "It is due in [5|9] days.¶It needs [written|oral] notice.¶"
        "Its liability is [limited|confined] to it.¶Its liability stops at [$5|$9]."
    )
    time, plain, worded, capped = changes(text)
    footer = replace(time, clause="First-page footer, section 2")
    ranked = sorted([footer, time, plain, worded, capped], key=rank)
    assert ranked == [capped, worded, time, plain, footer]
