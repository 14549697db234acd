import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import rules.models.entry
import rules.models.setting


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Danger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True, help_text="A heading, such as Firearms.", max_length=40
                    ),
                ),
                ("burning", models.CharField(blank=True, max_length=200)),
                ("crushing", models.CharField(blank=True, max_length=200)),
                ("devilry", models.CharField(blank=True, max_length=200)),
                ("piercing", models.CharField(blank=True, max_length=200)),
                ("poison", models.CharField(blank=True, max_length=200)),
                (
                    "delivery",
                    models.CharField(
                        choices=[
                            ("hand", "Held or thrown"),
                            ("bow", "Bow"),
                            ("firearm", "Firearm"),
                            ("other", "Other"),
                        ],
                        default="other",
                        help_text="Might and mass bear on what is held, thrown or shot from a bow.",
                        max_length=7,
                    ),
                ),
                (
                    "might",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="A firearm’s own might.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                (
                    "can_be_set",
                    models.BooleanField(default=False, verbose_name="can be set against a charge"),
                ),
                (
                    "lingers",
                    models.CharField(
                        blank=True,
                        choices=[("fire", "Fire"), ("acid", "Acid")],
                        max_length=4,
                        verbose_name="lingers as",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Setting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.SlugField(default="birg")),
                ("name", models.CharField(max_length=80)),
                (
                    "slug",
                    models.SlugField(
                        help_text="For file names and the command line.",
                        unique=True,
                        verbose_name="short name",
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                        verbose_name="description",
                    ),
                ),
                (
                    "budget",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="Points that a new character should spend, beyond the expected descriptors.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                    ),
                ),
                (
                    "revision",
                    models.CharField(
                        default=rules.models.setting.new_revision, editable=False, max_length=16
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Descriptor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "points",
                    models.PositiveSmallIntegerField(
                        default=1, validators=[django.core.validators.MaxValueValidator(20)]
                    ),
                ),
                (
                    "measure",
                    models.CharField(
                        choices=[
                            ("craft", "Craft"),
                            ("frame", "Frame"),
                            ("nerve", "Nerve"),
                            ("sense", "Sense"),
                        ],
                        max_length=5,
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True, help_text="A heading, such as Trades.", max_length=40
                    ),
                ),
                (
                    "requires_abilities",
                    models.JSONField(
                        blank=True, default=list, help_text="Each must be rated 1 or more."
                    ),
                ),
                (
                    "raises",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Name an ability twice to raise it twice.",
                    ),
                ),
                (
                    "needs",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Beyond food and sleep, such as: air, water",
                    ),
                ),
                (
                    "frees_from",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Needs that it does away with, such as: sleep",
                    ),
                ),
                (
                    "requires_descriptors",
                    models.ManyToManyField(
                        blank=True, related_name="required_by", to="rules.descriptor"
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Background",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "expected",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Everyone is assumed to have these. They cost none of the budget.",
                        related_name="expected_by_%(class)ss",
                        to="rules.descriptor",
                    ),
                ),
                (
                    "ordinary",
                    models.ManyToManyField(
                        blank=True,
                        help_text="These need no explanation. All others are extraordinary.",
                        related_name="ordinary_for_%(class)ss",
                        to="rules.descriptor",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Aspect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "expected",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Everyone is assumed to have these. They cost none of the budget.",
                        related_name="expected_by_%(class)ss",
                        to="rules.descriptor",
                    ),
                ),
                (
                    "ordinary",
                    models.ManyToManyField(
                        blank=True,
                        help_text="These need no explanation. All others are extraordinary.",
                        related_name="ordinary_for_%(class)ss",
                        to="rules.descriptor",
                    ),
                ),
                (
                    "unexpected",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Whatever the background says.",
                        related_name="unexpected_for_aspects",
                        to="rules.descriptor",
                        verbose_name="no longer expected",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Arc",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rogue", "As a rogue"),
                            ("beyond", "As one who fares from beyond"),
                            ("depths", "As one who peers into depths"),
                            ("better", "As one who should know better"),
                        ],
                        default="rogue",
                        max_length=6,
                        verbose_name="earns and burns experience",
                    ),
                ),
                (
                    "expected",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Everyone is assumed to have these. They cost none of the budget.",
                        related_name="expected_by_%(class)ss",
                        to="rules.descriptor",
                    ),
                ),
                (
                    "ordinary",
                    models.ManyToManyField(
                        blank=True,
                        help_text="These need no explanation. All others are extraordinary.",
                        related_name="ordinary_for_%(class)ss",
                        to="rules.descriptor",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Gear",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True, help_text="A heading, such as Tools.", max_length=40
                    ),
                ),
                (
                    "size",
                    models.CharField(
                        choices=[
                            ("small", "Small"),
                            ("ordinary", "Ordinary"),
                            ("bulky", "Bulky"),
                            ("long", "Long"),
                            ("unwieldy", "Unwieldy"),
                        ],
                        default="ordinary",
                        help_text="Small takes no space, ordinary one and bulky two. Long things hang from a belt; unwieldy ones are carried by hand.",
                        max_length=8,
                    ),
                ),
                (
                    "slot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("head", "Hat or helm"),
                            ("under", "Under-garment"),
                            ("upper", "Upper garment"),
                            ("lower", "Lower garment"),
                            ("over", "Over-garment"),
                            ("harness", "Harness"),
                            ("belt", "Belt"),
                            ("gloves", "Gloves"),
                            ("feet", "Footwear"),
                            ("ornament", "Ornament"),
                        ],
                        max_length=8,
                        verbose_name="worn as",
                    ),
                ),
                ("packable", models.BooleanField(default=True, verbose_name="fits in a pack")),
                ("two_handed", models.BooleanField(default=False, verbose_name="needs two hands")),
                ("covers", models.JSONField(blank=True, default=list)),
                (
                    "protects",
                    models.JSONField(blank=True, default=list, verbose_name="protects against"),
                ),
                (
                    "proofs",
                    models.JSONField(blank=True, default=list, verbose_name="proof against"),
                ),
                (
                    "reinforces",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Proof against these where something else protects, as plates are over mail.",
                    ),
                ),
                ("ballistic", models.BooleanField(default=False, help_text="Blunts bullets.")),
                (
                    "spaces",
                    models.PositiveSmallIntegerField(
                        default=0, validators=[django.core.validators.MaxValueValidator(20)]
                    ),
                ),
                (
                    "holds_bulky",
                    models.BooleanField(default=True, verbose_name="holds bulky things"),
                ),
                (
                    "bears_packs",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="packs borne",
                    ),
                ),
                (
                    "bears_packs_ridden",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty if it can’t be ridden.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="packs with a rider",
                    ),
                ),
                (
                    "might",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Of a bow or a firearm.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                (
                    "meals",
                    models.PositiveSmallIntegerField(
                        default=0, validators=[django.core.validators.MaxValueValidator(20)]
                    ),
                ),
                ("needs_cooking", models.BooleanField(default=False)),
                ("cooks", models.BooleanField(default=False, verbose_name="is a cooking vessel")),
                (
                    "draughts",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Of water, when full.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                ("clumsy", models.BooleanField(default=False, verbose_name="hinders fine work")),
                ("kicks", models.BooleanField(default=False, verbose_name="helps a kick")),
                (
                    "danger",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.danger",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "piece of gear",
                "verbose_name_plural": "gear",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="ReadyMade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("concept", models.CharField(blank=True, max_length=80)),
                (
                    "raises",
                    models.JSONField(
                        blank=True, default=list, help_text="The two starting raises."
                    ),
                ),
                (
                    "arc",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.arc",
                    ),
                ),
                (
                    "aspect",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.aspect",
                    ),
                ),
                (
                    "background",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, to="rules.background"
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "ready-made character",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="ReadyMadeGear",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "quantity",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "gear",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, to="rules.gear"
                    ),
                ),
                (
                    "ready_made",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.readymade"
                    ),
                ),
            ],
            options={
                "verbose_name": "piece of gear",
                "verbose_name_plural": "gear",
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PendingImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.CharField(max_length=16)),
                ("filename", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Foe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "mayhem",
                    models.BooleanField(default=False, help_text="It acts, but never reacts."),
                ),
                (
                    "might",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="A hound is 1 and a human 2.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                (
                    "toss_up",
                    models.CharField(
                        blank=True, default="■◆", max_length=200, verbose_name="toss-up"
                    ),
                ),
                (
                    "protected",
                    models.JSONField(blank=True, default=list, verbose_name="protected against"),
                ),
                ("proof", models.JSONField(blank=True, default=list, verbose_name="proof against")),
                ("attacks", models.ManyToManyField(blank=True, to="rules.danger")),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.AddField(
            model_name="danger",
            name="setting",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
            ),
        ),
        migrations.CreateModel(
            name="SkirmishArmour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("abbreviation", models.CharField(blank=True, max_length=8)),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="AR",
                    ),
                ),
                (
                    "defence",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="DF change",
                    ),
                ),
                (
                    "agility",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="AG change",
                    ),
                ),
                (
                    "attack",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="AT change",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "suit of armour",
                "verbose_name_plural": "Skirmish armour",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="SkirmishShield",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "value",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Val",
                    ),
                ),
                (
                    "agility_penalty",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="AG penalty",
                    ),
                ),
                (
                    "hits",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="hits absorbed",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "shield",
                "verbose_name_plural": "Skirmish shields",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="SkirmishSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "stat",
                    models.CharField(
                        choices=[
                            ("BD", "BD"),
                            ("AG", "AG"),
                            ("IN", "IN"),
                            ("CH", "CH"),
                            ("AT", "AT"),
                            ("DF", "DF"),
                            ("PW", "PW"),
                            ("AC", "AC"),
                            ("SE", "SE"),
                            ("RE", "RE"),
                        ],
                        default="IN",
                        max_length=20,
                    ),
                ),
                (
                    "uses",
                    models.CharField(
                        blank=True,
                        help_text="With commas between. A * on one needs the skill.",
                        max_length=400,
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "skill",
                "verbose_name_plural": "Skirmish skills",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="SkirmishWeapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("sharp", models.BooleanField(default=False)),
                ("blunt", models.BooleanField(default=False)),
                (
                    "pick",
                    models.BooleanField(
                        default=False, help_text="With two of these, it is multipurpose."
                    ),
                ),
                ("lever", models.BooleanField(default=False)),
                ("two_handed", models.BooleanField(default=False, verbose_name="two-handed")),
                ("sword", models.BooleanField(default=False)),
                (
                    "length",
                    models.CharField(
                        choices=[
                            ("small", "small"),
                            ("melee", "melee"),
                            ("long", "long"),
                            ("very long", "very long"),
                        ],
                        default="melee",
                        max_length=20,
                    ),
                ),
                (
                    "flight",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("thrown", "thrown"),
                            ("missile", "missile"),
                            ("composite bow", "composite bow"),
                            ("crossbow", "crossbow"),
                        ],
                        default="",
                        max_length=20,
                    ),
                ),
                (
                    "material",
                    models.CharField(
                        choices=[
                            ("wood", "wood"),
                            ("bronze", "bronze"),
                            ("iron", "iron"),
                            ("rune metal", "rune metal"),
                        ],
                        default="iron",
                        max_length=20,
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "weapon",
                "verbose_name_plural": "Skirmish weapons",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="SkirmishFighter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "foe",
                    models.BooleanField(
                        default=False, verbose_name="is a foe, and not offered to players"
                    ),
                ),
                (
                    "body",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="BD",
                    ),
                ),
                (
                    "agility",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="AG",
                    ),
                ),
                (
                    "intelligence",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="IN",
                    ),
                ),
                (
                    "charisma",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="CH",
                    ),
                ),
                (
                    "attack",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="AT",
                    ),
                ),
                (
                    "defence",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="DF",
                    ),
                ),
                (
                    "power",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="PW",
                    ),
                ),
                (
                    "action",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="AC",
                    ),
                ),
                (
                    "senses",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="SE",
                    ),
                ),
                (
                    "recovery",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="RE",
                    ),
                ),
                (
                    "skill_level",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="level of its skills and trait",
                    ),
                ),
                (
                    "trait",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("Brave", "Brave"),
                            ("Cautious", "Cautious"),
                            ("Inclusive", "Inclusive"),
                            ("Traditional", "Traditional"),
                            ("Cunning", "Cunning"),
                        ],
                        default="",
                        max_length=20,
                    ),
                ),
                (
                    "ability",
                    models.CharField(blank=True, max_length=80, verbose_name="ability or spell"),
                ),
                (
                    "ability_kind",
                    models.CharField(
                        choices=[
                            ("standard ability", "standard ability"),
                            ("ability", "ability"),
                            ("spell", "spell"),
                            ("spirit", "spirit"),
                            ("attribute", "attribute"),
                        ],
                        default="ability",
                        max_length=20,
                    ),
                ),
                (
                    "ability_cost",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="its cost in PW",
                    ),
                ),
                (
                    "armour",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.skirmisharmour",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
                (
                    "shield",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.skirmishshield",
                    ),
                ),
                ("skills", models.ManyToManyField(blank=True, to="rules.skirmishskill")),
                (
                    "spares",
                    models.ManyToManyField(
                        blank=True, related_name="spare_of", to="rules.skirmishweapon"
                    ),
                ),
                (
                    "weapon",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.skirmishweapon",
                    ),
                ),
            ],
            options={
                "verbose_name": "fighter",
                "verbose_name_plural": "Skirmish fighters and foes",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Starter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edition", models.CharField(max_length=64)),
                ("fingerprints", models.JSONField(default=dict)),
                (
                    "setting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TorchbearerCondition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ailment", "Harmful"),
                            ("fresh", "Fresh: gained in town, and lost to any other"),
                            ("death", "Death: the GM confirms it"),
                        ],
                        default="ailment",
                        max_length=7,
                    ),
                ),
                (
                    "grind_order",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="The grind gives the lowest that is lacking. Empty: it never gives this.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                (
                    "recovery_order",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The lowest is recovered from first.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                (
                    "recovery",
                    models.CharField(
                        blank=True,
                        choices=[("meal", "A meal"), ("will", "Will"), ("health", "Health")],
                        max_length=6,
                    ),
                ),
                (
                    "recovery_ob",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="recovery Ob",
                    ),
                ),
                (
                    "bonus",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="On every test.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="dice gained",
                    ),
                ),
                (
                    "penalty",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Except on Resources, Circles and recovery.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="dice lost",
                    ),
                ),
                (
                    "factor",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Except to Resources, Circles and recovery.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Ob added",
                    ),
                ),
                (
                    "disposition",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Once for a team, however many have it.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="disposition lost",
                    ),
                ),
                ("bars_wises", models.BooleanField(default=False, verbose_name="no wises")),
                (
                    "bars_traits",
                    models.BooleanField(default=False, verbose_name="no helpful traits"),
                ),
                ("bars_helping", models.BooleanField(default=False, verbose_name="no helping")),
                (
                    "bars_luck",
                    models.BooleanField(default=False, verbose_name="no beginner’s luck"),
                ),
                (
                    "bars_advancement",
                    models.BooleanField(default=False, verbose_name="no advancement"),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "condition",
                "verbose_name_plural": "Torchbearer conditions",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="TorchbearerLight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "turns",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "lit",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="people lit",
                    ),
                ),
                (
                    "dim",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="people in dim light",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "light",
                "verbose_name_plural": "Torchbearer lights",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="TorchbearerGear",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "packed",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty if it can’t go there.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="slots when packed",
                    ),
                ),
                (
                    "carried",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty if it can’t go there.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="hands to carry it",
                    ),
                ),
                (
                    "worn",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("head", "Head"),
                            ("neck", "Neck"),
                            ("hands", "Hands"),
                            ("torso", "Torso"),
                            ("belt", "Belt"),
                            ("feet", "Feet"),
                            ("pocket", "Pocket"),
                        ],
                        max_length=6,
                        verbose_name="worn on",
                    ),
                ),
                (
                    "worn_slots",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="slots when worn",
                    ),
                ),
                (
                    "holds",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="slots inside it",
                    ),
                ),
                (
                    "hampers",
                    models.BooleanField(
                        default=False, verbose_name="is a factor when worn, as a backpack is"
                    ),
                ),
                (
                    "uses",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Such as the torches in a bundle. 0: it is never used up.",
                        validators=[django.core.validators.MaxValueValidator(20)],
                    ),
                ),
                ("refills", models.BooleanField(default=False, verbose_name="is kept when empty")),
                ("food", models.BooleanField(default=False, verbose_name="is food or drink")),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
                (
                    "light",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.torchbearerlight",
                    ),
                ),
            ],
            options={
                "verbose_name": "piece of gear",
                "verbose_name_plural": "Torchbearer gear",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="TorchbearerSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "ability",
                    models.CharField(
                        choices=[("will", "Will"), ("health", "Health")],
                        default="will",
                        max_length=6,
                        verbose_name="beginner’s luck uses",
                    ),
                ),
                (
                    "needs_light",
                    models.BooleanField(default=False, verbose_name="can’t be tested in darkness"),
                ),
                (
                    "hampered",
                    models.BooleanField(default=False, verbose_name="a backpack is a factor"),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
            ],
            options={
                "verbose_name": "skill",
                "verbose_name_plural": "Torchbearer skills",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="TorchbearerConflictType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        default=rules.models.entry.new_key, editable=False, max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        max_length=4000,
                        validators=[django.core.validators.MaxLengthValidator(4000)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                (
                    "disposition_ability",
                    models.CharField(
                        choices=[("will", "Will"), ("health", "Health")],
                        default="health",
                        max_length=6,
                        verbose_name="added to",
                    ),
                ),
                (
                    "attack_ability",
                    models.CharField(
                        blank=True,
                        choices=[("will", "Will"), ("health", "Health")],
                        max_length=6,
                        verbose_name="or attack with",
                    ),
                ),
                (
                    "defend_ability",
                    models.CharField(
                        blank=True,
                        choices=[("will", "Will"), ("health", "Health")],
                        max_length=6,
                        verbose_name="or defend with",
                    ),
                ),
                (
                    "feint_ability",
                    models.CharField(
                        blank=True,
                        choices=[("will", "Will"), ("health", "Health")],
                        max_length=6,
                        verbose_name="or feint with",
                    ),
                ),
                (
                    "maneuver_ability",
                    models.CharField(
                        blank=True,
                        choices=[("will", "Will"), ("health", "Health")],
                        max_length=6,
                        verbose_name="or maneuver with",
                    ),
                ),
                (
                    "might_counts",
                    models.BooleanField(default=False, verbose_name="greater Might adds successes"),
                ),
                (
                    "unconfirmed",
                    models.BooleanField(
                        default=False,
                        help_text="Not yet checked against the book. The GM is told so.",
                    ),
                ),
                (
                    "setting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.setting"
                    ),
                ),
                (
                    "attack",
                    models.ManyToManyField(
                        blank=True,
                        related_name="attack_in",
                        to="rules.torchbearerskill",
                        verbose_name="attack skills",
                    ),
                ),
                (
                    "defend",
                    models.ManyToManyField(
                        blank=True,
                        related_name="defend_in",
                        to="rules.torchbearerskill",
                        verbose_name="defend skills",
                    ),
                ),
                (
                    "disposition",
                    models.ManyToManyField(
                        blank=True,
                        related_name="disposition_in",
                        to="rules.torchbearerskill",
                        verbose_name="disposition skills",
                    ),
                ),
                (
                    "feint",
                    models.ManyToManyField(
                        blank=True,
                        related_name="feint_in",
                        to="rules.torchbearerskill",
                        verbose_name="feint skills",
                    ),
                ),
                (
                    "maneuver",
                    models.ManyToManyField(
                        blank=True,
                        related_name="maneuver_in",
                        to="rules.torchbearerskill",
                        verbose_name="maneuver skills",
                    ),
                ),
            ],
            options={
                "verbose_name": "conflict type",
                "verbose_name_plural": "Torchbearer conflict types",
                "ordering": ["name"],
                "abstract": False,
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="ReadyMadeDescriptor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "explanation",
                    models.CharField(
                        blank=True, max_length=500, verbose_name="explanation, if extraordinary"
                    ),
                ),
                (
                    "descriptor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, to="rules.descriptor"
                    ),
                ),
                (
                    "ready_made",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="rules.readymade"
                    ),
                ),
            ],
            options={
                "verbose_name": "descriptor",
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
                "unique_together": {("ready_made", "descriptor")},
            },
        ),
        migrations.AddConstraint(
            model_name="readymade",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="readymade_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="readymade",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="readymade_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="gear",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="gear_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="gear",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="gear_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="foe",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="foe_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="foe",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="foe_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="descriptor",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="descriptor_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="descriptor",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="descriptor_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="danger",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="danger_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="danger",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="danger_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="background",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="background_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="background",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="background_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="aspect",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="aspect_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="aspect",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="aspect_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="arc",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="arc_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="arc",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="arc_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmisharmour",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="skirmisharmour_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmisharmour",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="skirmisharmour_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishshield",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="skirmishshield_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishshield",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="skirmishshield_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishskill",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="skirmishskill_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishskill",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="skirmishskill_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishweapon",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="skirmishweapon_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishweapon",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="skirmishweapon_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishfighter",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="skirmishfighter_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="skirmishfighter",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="skirmishfighter_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearercondition",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="torchbearercondition_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearercondition",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="torchbearercondition_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearerlight",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="torchbearerlight_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearerlight",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="torchbearerlight_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearergear",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="torchbearergear_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearergear",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="torchbearergear_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearerskill",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="torchbearerskill_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearerskill",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="torchbearerskill_key_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearerconflicttype",
            constraint=models.UniqueConstraint(
                fields=("setting", "name"), name="torchbearerconflicttype_name_in_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="torchbearerconflicttype",
            constraint=models.UniqueConstraint(
                fields=("setting", "key"), name="torchbearerconflicttype_key_in_setting"
            ),
        ),
    ]
