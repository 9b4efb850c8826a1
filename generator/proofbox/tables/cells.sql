-- How the text of one cell becomes a value. Each as_* macro gives NULL for text it cannot read.

-- Most cells are ASCII with nothing to trim, and these tests cost far less than the expression.
CREATE MACRO trimmed(cell) AS CASE
    WHEN cell >= '!' AND strlen(cell) = length(cell) AND NOT suffix(cell, ' ')
        AND NOT suffix(cell, chr(9)) AND NOT suffix(cell, chr(10)) AND NOT suffix(cell, chr(13))
    THEN cell
    ELSE nullif(nfc_normalize(
        regexp_replace(cell, '^[\s\pZ\x{200B}\x{FEFF}]+|[\s\pZ\x{200B}]+$', '', 'g')), '')
END;

-- Keys ------------------------------------------------------------------------------------------

-- A spreadsheet may leave #REF! for an id, or shorten a long one to 1.23457E+18.
CREATE MACRO as_key(cell) AS CASE
    WHEN cell LIKE '#%!' OR cell = '#NAME?' THEN NULL
    WHEN cell LIKE '="%"' THEN cell[3:-2]  -- how exports make a spreadsheet keep leading zeros
    WHEN NOT (contains(cell, '.') OR contains(cell, ',') OR contains(cell, '+')) THEN cell
    WHEN regexp_full_match(cell, '-?\d([.,]\d+)?[eE]\+\d+') THEN NULL
    WHEN regexp_full_match(cell, '[1-9]\d{0,2}(,\d{3})+(\.0+)?')
        THEN replace(split_part(cell, '.', 1), ',', '')
    ELSE regexp_replace(cell, '^(-?\d+)[.,]0+$', '\1')
END;

-- From `exact_below` on, a floating-point type no longer holds every whole number.
CREATE MACRO float_as_key(number, exact_below) AS CASE
    WHEN abs(number) >= exact_below THEN NULL
    WHEN number = trunc(number) THEN number::BIGINT::VARCHAR
    ELSE number::VARCHAR
END;

-- Numbers ---------------------------------------------------------------------------------------

-- Drops a currency sign, and writes (5), 5- and −5 as -5.
CREATE MACRO bare_number(cell) AS regexp_replace(
    regexp_replace(replace(cell, '−', '-'), '\pZ*\p{Sc}\pZ*', ''),
    '^\((.+)\)$|^(.+)-$', '-\1\2');

CREATE MACRO point_number(cell) AS CASE
    WHEN regexp_full_match(
        cell, '[+-]?(\d*|[1-9]\d{0,2}([,''’\pZ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?([eE][+-]?\d+)?')
    THEN try_cast(regexp_replace(cell, '[,''’\pZ]', '', 'g') AS DOUBLE)
END;

CREATE MACRO finite(number) AS CASE WHEN isfinite(number) THEN number END;

-- 1.5e+03 has no thousands to separate, so it reads the same under either decimal mark.
CREATE MACRO as_number(cell, mark) AS finite(CASE
    WHEN regexp_full_match(cell, '-?\d+|-?\d\.\d+[eE][+-]?\d+') THEN try_cast(cell AS DOUBLE)
    WHEN mark = '.' THEN point_number(bare_number(cell))
    ELSE point_number(translate(bare_number(cell), '.,', ',.'))
END);

-- Times -----------------------------------------------------------------------------------------

-- DuckDB's own cast is quick but lenient: it drops "PM" and offsets, and reads 10/01/02 as the
-- year 10. So it gets only these two shapes. The LIKE is a short cut for the most usual one.
CREATE MACRO is_iso(cell) AS
    cell LIKE '____-__-_____:__:__' OR regexp_full_match(cell, '\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?');
CREATE MACRO is_zoned_iso(cell) AS
    regexp_full_match(cell, '\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:\d\d)?)');

CREATE MACRO in_utc(moment) AS make_timestamp(epoch_us(finite(moment)));

CREATE MACRO time_parts(cell) AS regexp_extract(
    upper(regexp_replace(cell, '\pZ+', ' ', 'g')),
    '^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?([^:]+?)'
        || '(?:(?:T|,? | AT )(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?)'
        || ' ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$',
    ['day', 'clock', 'zone']);

CREATE MACRO has_zone(cell) AS time_parts(cell).zone <> '';

CREATE MACRO spaced_as_day(day, date_order) AS (CASE
    WHEN regexp_full_match(day, '\d{8}') THEN try_strptime(day, '%Y%m%d')
    WHEN regexp_matches(day, '^\d{4} ') THEN try_strptime(day, ['%Y %m %d', '%Y %b %d'])
    WHEN NOT regexp_matches(day, ' (\d\d|\d{4})$') THEN NULL
    WHEN regexp_matches(day, '[A-Z]') THEN try_strptime(day, [
        '%d %b %y', '%d %b %Y', '%d %B %y', '%d %B %Y', '%b %d %y', '%b %d %Y', '%B %d %Y'])
    WHEN date_order = 'dmy' THEN try_strptime(day, ['%d %m %y', '%d %m %Y'])
    WHEN date_order = 'mdy' THEN try_strptime(day, ['%m %d %y', '%m %d %Y'])
    WHEN regexp_matches(day, '^\d\d ') THEN try_strptime(day, '%y %m %d')
END)::DATE;

CREATE MACRO as_clock(clock) AS CASE
    WHEN clock = '' THEN TIME '00:00'
    ELSE try_strptime(
        translate(clock, ', ', '.'),
        ['%H:%M', '%H:%M:%S', '%H:%M:%S.%n', '%I:%M%p', '%I:%M:%S%p', '%I:%M:%S.%n%p']
    )::TIMESTAMP::TIME
END;

CREATE MACRO as_offset(zone) AS to_minutes(CASE
    WHEN zone IN ('', 'Z', 'UTC', 'GMT') THEN 0
    ELSE (zone[1] || '1')::INT * (60 * zone[2:3]::INT + if(len(zone) > 3, zone[-2:]::INT, 0))
END);

-- A time with an offset comes back in UTC. The one-item list names the parts, to find them once.
CREATE MACRO as_time(cell, date_order) AS CASE
    WHEN is_iso(cell) THEN try_cast(cell AS TIMESTAMP)
    WHEN is_zoned_iso(cell) THEN in_utc(try_cast(cell AS TIMESTAMPTZ))
    ELSE [
        spaced_as_day(regexp_replace(part.day, '[-/., ]+', ' ', 'g'), date_order)
            + as_clock(part.clock) - as_offset(part.zone)
        FOR part IN [time_parts(cell)]
    ][1]
END;

CREATE MACRO without_zone(cell) AS
    regexp_replace(cell, '(?i)(:\d\d([.,]\d+)?(\pZ?[AP]M)?)\pZ?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)$', '\1');

-- A spreadsheet keeps a time of day as a time on its day zero.
CREATE MACRO is_clock(cell) AS regexp_matches(cell, '^\s*((1899|1900|1904)-\d\d-\d\d )?\d\d?:\d\d');
CREATE MACRO clock_in(cell) AS regexp_extract(cell, '(?:^|[\sT])(\d\d?:\d\d.*)', 1);

-- A date that has a time of day of its own keeps it. A clock that is no time spoils the cell.
CREATE MACRO with_clock(day, clock) AS CASE
    WHEN trimmed(day) IS NULL OR trimmed(clock) IS NULL THEN day
    WHEN regexp_matches(clock_in(day), '[1-9]|[-+Z]') THEN day
    ELSE regexp_replace(trimmed(day), '[\sT]+0?0:00.*', '') || ' '
        || coalesce(nullif(clock_in(clock), ''), clock)
END;

-- One stand-in for all the sound ISO times of a shape, which keeps the survey of a column small.
CREATE MACRO time_stand_in(cell) AS CASE
    WHEN is_iso(cell) AND try_cast(cell AS TIMESTAMP) IS NOT NULL THEN '2000-01-01'
    WHEN is_zoned_iso(cell) AND try_cast(cell AS TIMESTAMPTZ) IS NOT NULL THEN '2000-01-01 00:00:00Z'
    ELSE cell
END;
