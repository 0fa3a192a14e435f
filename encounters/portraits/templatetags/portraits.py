from django import template

from encounters.models import Character
from encounters.store.portraits import of_characters
from encounters.visibility.lens import SeenFighter

register = template.Library()


@register.filter
def face_of(character: Character) -> SeenFighter:
    portrait = of_characters(character.campaign_id, [character.uid]).get(character.uid, "")
    return SeenFighter(character.uid, character.name, ally=character.is_player, portrait=portrait)
