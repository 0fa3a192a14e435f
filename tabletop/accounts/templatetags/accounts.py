from django import template

from tabletop.accounts.people import shown_name

register = template.Library()
register.filter(shown_name)
