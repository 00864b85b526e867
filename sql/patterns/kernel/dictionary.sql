select distinct code, item from {{ items }}
