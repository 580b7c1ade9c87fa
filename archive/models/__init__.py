from archive.models import alerts, headlines, jobs, sources
from archive.models.accounts import Role, Token, User
from archive.models.broadcasts import Broadcast, Channel, Programme, Visibility
from archive.models.transcripts import Correction, Doubt, GlossaryEntry, Revision

__all__ = [
    "Broadcast",
    "Channel",
    "Correction",
    "Doubt",
    "GlossaryEntry",
    "Programme",
    "Revision",
    "Role",
    "Token",
    "User",
    "Visibility",
    "alerts",
    "headlines",
    "jobs",
    "sources",
]
