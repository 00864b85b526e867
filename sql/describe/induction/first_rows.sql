{# Some rows, whichever come first. They only ever save work, and never decide a result. #}
select {{ columns | join(", ") if columns else "*" }} from {{ relation }} limit {{ rows }}
