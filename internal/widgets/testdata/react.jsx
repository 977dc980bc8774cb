import { startTransition, useState } from 'react';
import { createRoot } from 'react-dom/client';
import {
  Accordion, AccordionDetails, AccordionSummary, Autocomplete, Button, Checkbox, Chip, Dialog, DialogActions, DialogTitle,
  FormControlLabel, MenuItem, Pagination, Radio, RadioGroup, Rating, Slider, Snackbar, Switch, Tab, Tabs, TextField,
} from '@mui/material';

function SlowRow({ n }) {
  for (const start = performance.now(); performance.now() - start < 3;);
  return <span>Row {n}. </span>;
}

function App() {
  const [state, setState] = useState({ tab: 0, size: 'Small', rows: 0 });
  const set = (change) => setState((old) => ({ ...old, ...change }));
  return <>
    <TextField label="Name" onChange={(e) => set({ name: e.target.value })} />
    <TextField select label="Size" value={state.size} onChange={(e) => set({ size: e.target.value })}>
      {['Small', 'Large'].map((size) => <MenuItem key={size} value={size}>{size}</MenuItem>)}
    </TextField>
    <Autocomplete options={['Assam', 'Sencha']} onChange={(_, tea) => set({ tea })} renderInput={(params) => <TextField {...params} label="Tea" />} />
    <FormControlLabel label="Gift" control={<Checkbox onChange={(e) => set({ gift: e.target.checked })} />} />
    <FormControlLabel label="Express" control={<Switch />} />
    <RadioGroup><FormControlLabel value="card" label="Card" control={<Radio />} /></RadioGroup>
    <Slider aria-label="Strength" onChange={(_, strength) => set({ strength })} />
    <Rating name="stars" onChange={(_, stars) => set({ stars })} />
    <Tabs value={state.tab} onChange={(_, tab) => set({ tab })}><Tab label="First" /><Tab label="Second" /></Tabs>
    <Chip label="Tag" onDelete={() => set({ tag: 'removed' })} />
    <Pagination count={3} />
    <Accordion><AccordionSummary>Details</AccordionSummary><AccordionDetails>Folded text</AccordionDetails></Accordion>
    <div onClick={() => set({ plain: 'clicked' })}>Plain div</div>
    <Button onClick={() => startTransition(() => set({ rows: 300 }))}>Render slowly</Button>
    <Button onClick={() => set({ asking: true })}>Order</Button>
    <Dialog open={Boolean(state.asking)}>
      <DialogTitle>Really?</DialogTitle>
      <DialogActions><Button onClick={() => set({ asking: false, toast: true })}>Confirm</Button></DialogActions>
    </Dialog>
    <Snackbar open={Boolean(state.toast)} autoHideDuration={4000} onClose={() => set({ toast: false })} message="Ordered" />
    <p>{Object.entries(state).map(([key, value]) => `${key}=${value}`).join(' ')}</p>
    {state.rows > 0 && <p>Rendered <span hidden>{Array.from({ length: state.rows }, (_, n) => <SlowRow key={n} n={n} />)}</span></p>}
  </>;
}

createRoot(document.querySelector('#root')).render(<App />);
