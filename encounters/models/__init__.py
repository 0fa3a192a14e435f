"""Every row that a server stores. Some belong to a feature's app, which holds their migrations."""

from encounters.models.abilities import CustomAbility
from encounters.models.awards import Award
from encounters.models.campaigns import MAX_SEATS, Campaign, Character, Seat
from encounters.models.defaults import new_token, new_uid
from encounters.models.fights import Checkpoint, Encounter, Receipt, StoredSheet
from encounters.models.imports import Batch, Candidate
from encounters.models.log import LogEntry, Visit
from encounters.models.maps import BattleMap, LibraryMap, LibraryTile, MapTile
from encounters.models.notes import Note, Recipient
from encounters.models.notifications import Notice, PushKey, Subscription, Webhook
from encounters.models.portraits import Portrait
from encounters.models.round_totals import Closing
from encounters.models.simulations import Simulation
from encounters.models.submissions import Submission

__all__ = [
    "MAX_SEATS",
    "Award",
    "Batch",
    "BattleMap",
    "Campaign",
    "Candidate",
    "Character",
    "Checkpoint",
    "Closing",
    "CustomAbility",
    "Encounter",
    "LibraryMap",
    "LibraryTile",
    "LogEntry",
    "MapTile",
    "Note",
    "Notice",
    "Portrait",
    "PushKey",
    "Receipt",
    "Recipient",
    "Seat",
    "Simulation",
    "StoredSheet",
    "Submission",
    "Subscription",
    "Visit",
    "Webhook",
    "new_token",
    "new_uid",
]
