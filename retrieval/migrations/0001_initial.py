import time

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=2000, unique=True, verbose_name="address")),
                ("title", models.CharField(blank=True, max_length=200)),
                ("language", models.CharField(max_length=8)),
                ("timezone", models.CharField(default="UTC", max_length=64, verbose_name="time zone")),
                ("schedule", models.CharField(default="every 30 minutes", max_length=100)),
                ("paused", models.BooleanField(default=False)),
                (
                    "fetch_pages",
                    models.BooleanField(
                        default=True, verbose_name="fetch each article's page for its full text"
                    ),
                ),
                (
                    "take_media",
                    models.BooleanField(default=True, verbose_name="make broadcasts of audio and video"),
                ),
                (
                    "back_catalogue",
                    models.PositiveIntegerField(default=5, verbose_name="past episodes to take"),
                ),
                ("channel", models.CharField(blank=True, max_length=100)),
                ("next_poll_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "retry_at",
                    models.DateTimeField(
                        editable=False, null=True, verbose_name="asked by its server to wait until"
                    ),
                ),
                ("polled_at", models.DateTimeField(editable=False, null=True)),
                ("succeeded_at", models.DateTimeField(editable=False, null=True)),
                ("news_at", models.DateTimeField(editable=False, null=True, verbose_name="last new item")),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row"),
                ),
                ("error", models.TextField(blank=True, editable=False)),
                ("etag", models.TextField(blank=True, editable=False)),
                ("last_modified", models.TextField(blank=True, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Enclosure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=2000)),
                ("page_url", models.CharField(blank=True, max_length=2000)),
                ("captions_url", models.CharField(blank=True, max_length=2000)),
                ("title", models.CharField(max_length=500)),
                ("published", models.DateTimeField(null=True)),
                ("is_back_catalogue", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("skipped", "Skipped"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("guid_digest", models.CharField(db_index=True, max_length=32)),
                ("file_digest", models.CharField(db_index=True, max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enclosures",
                        to="retrieval.feed",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Article",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=500)),
                ("url", models.CharField(blank=True, max_length=2000)),
                ("source", models.CharField(blank=True, max_length=200)),
                ("language", models.CharField(max_length=8)),
                ("published", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("published_on", models.DateField(editable=False, verbose_name="local date")),
                (
                    "utc_offset",
                    models.SmallIntegerField(editable=False, null=True, verbose_name="minutes from UTC"),
                ),
                (
                    "date_is_guessed",
                    models.BooleanField(default=False, verbose_name="dated by when it was first seen"),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now, editable=False),
                ),
                ("group", models.CharField(editable=False, max_length=8, verbose_name="language group")),
                ("stamp", models.BigIntegerField(default=time.time_ns, editable=False)),
                ("digest", models.CharField(editable=False, max_length=32, null=True, unique=True)),
                ("url_digest", models.CharField(blank=True, db_index=True, editable=False, max_length=32)),
                ("text", models.TextField(blank=True)),
                (
                    "feed",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="articles",
                        to="retrieval.feed",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.CharField(max_length=8)),
                ("month", models.DateField()),
                ("changes", models.BigIntegerField(default=0)),
                ("indexed_changes", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("group", "month"), name="one_part_a_month")],
            },
        ),
        migrations.CreateModel(
            name="SeenEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                ("guid_digest", models.CharField(max_length=32)),
                (
                    "article",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="retrieval.article",
                    ),
                ),
                (
                    "feed",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seen",
                        to="retrieval.feed",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(
                fields=["group", "published_on", "stamp"], name="retrieval_a_group_8f152f_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="seenentry",
            index=models.Index(fields=["feed", "guid_digest"], name="retrieval_s_feed_id_23c97d_idx"),
        ),
        migrations.AddConstraint(
            model_name="seenentry",
            constraint=models.UniqueConstraint(fields=("feed", "digest"), name="entry_seen_once"),
        ),
    ]
