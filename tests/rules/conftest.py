import pytest
from django.contrib.auth.models import Group


@pytest.fixture
def curator(client, django_user_model):
    user = django_user_model.objects.create_user("curator", is_staff=True)
    user.groups.add(Group.objects.get(name="Curators"))
    client.force_login(user)
    return client
