"""Groups a turn's changes into points, each of which a lawyer decides once."""

from stetline.negotiation.points.following import with_followers
from stetline.negotiation.points.grouping import points_of
from stetline.negotiation.points.point import Point, PointKind

__all__ = ["Point", "PointKind", "points_of", "with_followers"]
