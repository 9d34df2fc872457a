// The search field, and the list that opens under it.
import { CloseButton, Combobox, TextInput, useCombobox } from '@mantine/core';
import { Search } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { useLanguage } from '../ui/language';
import { titleOf } from './contents';
import { captionOf } from './examples';
import classes from './Manual.module.css';
import { searchFor, useManual, visit } from './visits';
import { search, snippetOf, type Hit } from './search';
import { manualTexts } from './texts';

export function SearchBox() {
  const t = manualTexts.use();
  const query = useManual((manual) => manual.query);
  const isOpen = useManual((manual) => manual.isSearching && manual.query.trim() !== '');
  const hits = useMemo(() => (isOpen ? search(query) : []), [isOpen, query]);
  const combobox = useCombobox({
    opened: isOpen,
    onOpenedChange: (isSearching) => useManual.setState({ isSearching }),
  });
  const { selectFirstOption, targetRef } = combobox;
  useEffect(() => {
    if (isOpen) {
      targetRef.current?.focus();
      selectFirstOption();
    }
  }, [hits, isOpen, selectFirstOption, targetRef]);

  return (
    <Combobox store={combobox} onOptionSubmit={visit} withinPortal={false} shadow="md" keepMounted={false}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          className={classes.search}
          size="xs"
          aria-label={t.search}
          placeholder={t.searchHint}
          spellCheck={false}
          leftSection={<Search size={15} />}
          rightSection={query && <CloseButton size="sm" aria-label={t.clear} onClick={() => searchFor('')} />}
          value={query}
          onChange={(event) => searchFor(event.currentTarget.value)}
          onFocus={(event) => event.currentTarget.select()}
          onClick={() => combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
        />
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Options className={classes.hits} aria-label={t.found} tabIndex={-1}>
          {hits.map((hit) => (
            <HitOption key={hit.address} hit={hit} />
          ))}
        </Combobox.Options>
        {hits.length === 0 && <Combobox.Empty role="status">{t.nothingFound}</Combobox.Empty>}
      </Combobox.Dropdown>
    </Combobox>
  );
}

function HitOption({ hit: { address, source, title, text, terms } }: { hit: Hit }) {
  const t = manualTexts.use();
  const language = useLanguage();
  const isSection = 'page' in source;
  const place = isSection ? titleOf(source.page, language) : t.example;
  const [heading, body] = isSection ? [title, text] : captionOf(source, language);
  return (
    <Combobox.Option value={address} className={classes.hit}>
      <div>
        <b>{heading}</b> {place !== heading && <span>{place}</span>}
      </div>
      <p lang={isSection ? 'en' : undefined}>
        {snippetOf(body, terms).map((piece, index) =>
          piece.isMatch ? <mark key={index}>{piece.text}</mark> : piece.text,
        )}
      </p>
    </Combobox.Option>
  );
}
