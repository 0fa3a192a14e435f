from django import template

from encounters.models import Character
from encounters.portraits.addresses import of_characters
from encounters.secrecy.lens import Face

register = template.Library()


@register.filter
def face_of(character: Character) -> Face:
    portrait = of_characters(character.campaign_id, [character.uid]).get(character.uid, "")
    return Face(character.uid, character.name, ally=character.is_player, portrait=portrait)
